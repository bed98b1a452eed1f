//! The results that our commands print for a person, when they stand among typed boards.
//!
//! Other prose is passed over. These sentences are not, as a valid board under one would seem to
//! confirm it.

use super::verdict::{Finding, Kind, Verdict};
use crate::verify::{Facts, PeacefulBoard};
use crate::{Answer, Board, Colour, Engine, Problem};

/// Every sentence that states a result has one of these. The heading of a count's boards is prose.
const PHRASES: [&str; 8] = [
    ": the largest equal armies on the ",
    ": the largest army facing ",
    ": the fewest squares attacked by ",
    " by convention, as the opponent is empty",
    " black queens fit on the ",
    " black queens do not fit on the ",
    " of the board, as n grows",
    "for every n, with N the least odd multiple of ",
];
/// The next line says this of a result that claims nothing, unless it gives bounds.
const OPEN: &str = "open: not settled";
const BOUNDS: &str = " is between ";
const MAX_QUOTED_LETTERS: usize = 200;

pub struct Statement<'a> {
    pub line: usize,
    words: &'a str,
}

pub fn find(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let lines = text.lines().map(|line| line.trim_start_matches(['>', ' ', '\t']).trim_end());
    let with_next = lines.clone().zip(lines.skip(1).chain([""]));
    (1..).zip(with_next).filter_map(|(line, (words, next))| {
        let is_result = !words.starts_with('#') && PHRASES.iter().any(|it| words.contains(it));
        let claims_nothing = next.starts_with(OPEN) && !words.contains(BOUNDS);
        (is_result && !claims_nothing).then_some(Statement { line, words })
    })
}

impl Statement<'_> {
    /// Does the board, with counting alone, settle a problem in just these words?
    pub fn is_proved_by(&self, board: &Board) -> bool {
        let geometry = board.geometry();
        // The test of the board is dear, so most sentences are ruled out by their ending.
        if !self.words.ends_with(&geometry.to_string()) && !self.words.contains(PHRASES[3]) {
            return false;
        }
        let Ok(peaceful) = PeacefulBoard::check(board.clone()) else { return false };
        let mut facts = Facts::default();
        facts.add_board(peaceful);
        let [white, black] = Colour::BOTH.map(|colour| board.count(colour));
        let problems = [
            Problem::armies(geometry.clone(), white, black),
            Problem::attacked(geometry.clone(), white),
            Problem::peaceable(geometry.clone()),
            Problem::aggressor(geometry.clone()),
        ];
        problems.into_iter().flatten().any(|problem| {
            let answer =
                Answer::new(facts.conclude(&problem), Engine::External, Default::default());
            answer.value().is_some()
                && answer.statement() == self.words
                && answer.board().is_some_and(|best| best.count(Colour::Black) == black)
        })
    }

    pub fn verdict(&self) -> Verdict {
        let words = String::from_iter(self.words.chars().take(MAX_QUOTED_LETTERS));
        let message = format!("{words}; no board shows that, so it needs a certificate");
        Verdict {
            line: Some(self.line),
            ..Verdict::new(Kind::Result, Finding::Unverified, message)
        }
    }
}
