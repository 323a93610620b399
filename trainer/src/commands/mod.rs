//! One module for each subcommand.

mod age;
mod caseload;
mod child;
mod described;
mod eval;
mod faces;
mod found;
mod gallery;
mod gallery_add;
mod gallery_due;
mod gallery_out;
mod language;
mod matcher;
mod people;
mod poster;
mod prepare;
mod results_text;
mod search;
mod sheet;
mod shrink;
mod sitting;
mod train_fam;
mod train_generator;
mod train_growth;
mod train_trial;
mod update;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::hub::Models;
use crate::system::{interrupt, terminal};

/// Estimates how a missing child's face looks now. No photo leaves this computer.
#[derive(Parser)]
#[command(name = "stillyou", version)]
struct Command {
    #[command(subcommand)]
    task: Task,
    #[command(flatten)]
    models: Models,
}

#[derive(Subcommand)]
enum Task {
    Age(age::Age),
    Poster(Box<poster::PosterTask>),
    Faces(faces::Faces),
    /// Keep a gallery of missing children's cases
    #[command(subcommand)]
    Gallery(gallery::Task),
    Search(search::SearchTask),
    Prepare(prepare::Prepare),
    /// Train weights on a dataset
    #[command(subcommand)]
    Train(Train),
    Shrink(shrink::Shrink),
    Eval(eval::Eval),
    Matcher(matcher::CheckMatcher),
}

#[derive(Subcommand)]
enum Train {
    Fam(train_fam::TrainFam),
    Growth(train_growth::TrainGrowth),
    Generator(Box<train_generator::TrainGenerator>),
    Trial(Box<train_trial::TrainTrial>),
}

/// Runs what the command line asks for.
pub fn run() -> ExitCode {
    let command = match Command::try_parse() {
        Ok(command) => command,
        Err(mistake) if mistake.use_stderr() => {
            // It quotes what was typed.
            mistake.to_string().lines().for_each(terminal::note);
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let run = || {
        interrupt::listen()?;
        // On a thread of the pool, each layer shares out its work without waking a sleeping thread first.
        rayon::ThreadPoolBuilder::new().stack_size(16 << 20).build_global()?;
        rayon::scope(|_| command.run())
    };
    run().inspect_err(terminal::report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

impl Command {
    fn run(self) -> Result<()> {
        let models = &self.models;
        match self.task {
            Task::Age(task) => task.run(models),
            Task::Poster(task) => task.run(models),
            Task::Faces(task) => task.run(models),
            Task::Gallery(task) => task.run(models),
            Task::Search(task) => task.run(models),
            Task::Prepare(task) => task.run(models),
            Task::Train(Train::Fam(task)) => task.run(models),
            Task::Train(Train::Generator(task)) => task.run(models),
            Task::Train(Train::Growth(task)) => task.run(models),
            Task::Train(Train::Trial(task)) => task.run(models),
            Task::Shrink(task) => task.run(),
            Task::Eval(task) => task.run(models),
            Task::Matcher(task) => task.run(),
        }
    }
}
