//! End-to-end tests of the command, in one program so that Burn is linked once.

mod age;
mod faces;
mod gallery;
mod golden;
mod losses;
mod photos;
mod poster;
mod research;
mod support;
mod toy;
mod training;
