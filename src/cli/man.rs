//! `queenside man`: one manual page for all commands, made from the definition of the command line.

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::output::print;
use super::{Cli, Exit};

const EXAMPLES: &str = "\
Examples:
  queenside man > queenside.1
  man ./queenside.1";

const EXIT_CODES: [(&str, &str); 4] = [
    ("0", "Answered, or verified."),
    ("1", "The evidence was rejected."),
    ("2", "Bad arguments, unreadable input, a failed write or a failed job."),
    ("3", "Something is open, or could not be verified."),
];

/// Print the manual page, as roff
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<Exit> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    examples(&command).to_writer(&mut page)?;
    write_commands(&command, &mut page)?;
    let mut exits = Roff::new();
    exits.control("SH", ["EXIT STATUS"]);
    for (code, meaning) in EXIT_CODES {
        exits.control("TP", []).text([roman(code)]).text([roman(meaning)]);
    }
    exits.to_writer(&mut page)?;
    print(String::from_utf8(page)?)?;
    Ok(Exit::Answered)
}

/// Gives every command below `parent` a section, with its own parts as subsections.
fn write_commands(parent: &Command, page: &mut Vec<u8>) -> Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let name = command.get_bin_name().unwrap_or(command.get_name()).to_uppercase();
        let about = command.get_long_about().or(command.get_about()).unwrap_or_default();
        Roff::new().control("SH", [&*name]).text([roman(about.to_string())]).to_writer(page)?;
        let (man, mut parts) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut parts)?;
        man.render_options_section(&mut parts)?;
        examples(command).to_writer(&mut parts)?;
        page.extend(String::from_utf8(parts)?.replace("\n.SH ", "\n.SS ").bytes());
        write_commands(command, page)?;
    }
    Ok(())
}

/// The closing text of `--help`, with its lines kept as they are.
fn examples(command: &Command) -> Roff {
    let mut roff = Roff::new();
    if let Some(text) = command.get_after_long_help().or(command.get_after_help()) {
        roff.control("PP", []).control("nf", []);
        for line in text.to_string().lines() {
            roff.text([roman(line)]);
        }
        roff.control("fi", []);
    }
    roff
}
