// What the caseworkers’ page can ask of the worker.

export {};
