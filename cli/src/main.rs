//! The `koine` command: arguments, files and the players.

mod args;
mod check;
mod convert;
mod disk;
mod failure;
mod load;
mod map;
mod naming;
mod output;
mod pack;
mod picture;
mod play;
mod publish;
mod regtest;
mod render;
mod report;
mod saves;
mod serve;
mod solve;
mod tools;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use failure::Outcome;

fn main() -> ExitCode {
    let cli = Cli::parse();
    match run(cli.command.unwrap_or(Command::Play(cli.play))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Play(args) => play::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Map(args) => map::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Test(args) => regtest::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Pack(args) => pack::run(&args),
        Command::Publish(args) => publish::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "koine", &mut script);
            report::print(&String::from_utf8_lossy(&script))
        }
    }
}
