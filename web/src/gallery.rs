//! A gallery of cases, open in the worker.
