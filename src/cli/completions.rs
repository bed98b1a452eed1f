//! `queenside completions`: a completion script, made from the definition of the command line.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::output::print;
use super::{Cli, Exit};

const EXAMPLES: &str = "\
Examples:
  source <(queenside completions bash)
  queenside completions zsh > _queenside
  queenside completions fish | source";

/// Print the script that completes this program's commands in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "queenside", &mut script);
    print(String::from_utf8(script)?)?;
    Ok(Exit::Answered)
}
