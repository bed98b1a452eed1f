//! Terms from results that are already there, such as a batch folder's.

use std::collections::HashMap;

use anyhow::Result;

use super::{CATALOGUE, Ending, Source, bfile};
use crate::knight::{self, Leaper, Numbering, Outcome, Square, Walk};
use crate::puzzle::Problem;
use crate::solve::answer::{Answer, Status};
use crate::stop::Stop;
use crate::verify::Facts;

/// The proved answers and the trapped walks among some results.
pub struct Finished<'a> {
    values: HashMap<Problem, usize>,
    traps: HashMap<WalkKey, &'a Outcome>,
}

type WalkKey = (Numbering, [u64; 2], Square);

/// The leapers (1, 2) and (2, 1) are one piece.
fn key(numbering: Numbering, leaper: Leaper, start: Square) -> WalkKey {
    let [a, b] = leaper.numbers();
    (numbering, [a.min(b), a.max(b)], start)
}

impl<'a> Finished<'a> {
    pub fn new(answers: &[Answer], walks: &'a [Outcome]) -> Self {
        let proved = answers.iter().filter(|answer| answer.status() == Status::Proved);
        let mut values: HashMap<_, _> = proved
            .filter_map(|answer| Some((answer.conclusion.problem, answer.value()?)))
            .collect();
        // Rows from n = 1 should still give A274947, whose row 0 needs no search.
        if values.contains_key(&Problem::Attacked { n: 1, k: 0 }) {
            let no_board = Facts::default().conclude(Problem::Attacked { n: 0, k: 0 });
            values.extend(no_board.proved.map(|_| (no_board.problem, no_board.lower)));
        }
        let trapped = walks.iter().filter(|walk| walk.status == knight::Status::Trapped);
        let traps = trapped.map(|walk| (key(walk.numbering, walk.leaper, walk.start), walk));
        Self { values, traps: traps.collect() }
    }

    fn trap_of(&self, walk: &Walk) -> Option<&Outcome> {
        self.traps.get(&key(walk.numbering(), walk.leaper(), walk.start())).copied()
    }
}

impl Source for Finished<'_> {
    fn value(&mut self, problem: Problem, _: bool) -> Result<Option<usize>> {
        Ok(self.values.get(&problem).copied())
    }

    fn classes(&mut self, _: Problem) -> Result<Option<usize>> {
        Ok(None)
    }

    fn trap(&mut self, walk: &Walk) -> Result<Option<Outcome>> {
        Ok(self.trap_of(walk).cloned())
    }

    fn offers(&self, walk: &Walk) -> bool {
        self.trap_of(walk).is_some()
    }
}

/// The name and text of every b-file to which the results give a term.
///
/// A walk is run again to list its squares. If `stop` cuts that short, its file is left out.
pub fn b_files(
    answers: &[Answer],
    walks: &[Outcome],
    stop: &Stop,
) -> Result<Vec<(String, String)>> {
    let mut finished = Finished::new(answers, walks);
    let mut files = Vec::new();
    for sequence in CATALOGUE {
        let mut lines = Vec::new();
        let ending = sequence.produce(None, &mut finished, stop, |index, term| {
            Ok(bfile::write_term(&mut lines, index, term)?)
        })?;
        let cut_short = sequence.is_walk() && matches!(ending, Ending::Open { .. });
        if !lines.is_empty() && !cut_short {
            let text = bfile::header(sequence) + str::from_utf8(&lines)?;
            files.push((sequence.file_name(), text));
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::{Options, Solver};

    fn solved(problems: impl IntoIterator<Item = Problem>) -> Vec<Answer> {
        let mut solver = Solver::new(Options::default(), &Stop::default());
        problems.into_iter().map(|problem| solver.solve(problem, false).unwrap()).collect()
    }

    /// Each file's name, and its lines without the comments.
    fn tables(answers: &[Answer], walks: &[Outcome]) -> Vec<(String, Vec<String>)> {
        let terms = |text: &str| {
            text.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
        };
        let files = b_files(answers, walks, &Stop::default()).unwrap();
        files.into_iter().map(|(name, text)| (name, terms(&text))).collect()
    }

    #[test]
    fn a_file_ends_at_the_first_term_that_is_missing_or_not_proved() {
        let mut answers = solved([5, 3, 2, 1].map(|n| Problem::Peaceable { n }));
        let [(name, lines)] = &tables(&answers, &[])[..] else { panic!("not one file") };
        assert_eq!((name.as_str(), lines.join(",").as_str()), ("b250000.txt", "1 0,2 0,3 1"));
        (answers[1].conclusion.proved, answers[1].reported) = (None, true);
        assert_eq!(tables(&answers, &[])[0].1, ["1 0", "2 0"]);
        assert_eq!(tables(&answers[..3], &[]), []);
    }

    #[test]
    fn rows_from_one_give_both_triangles() {
        let files = tables(&solved([0, 1].map(|k| Problem::Attacked { n: 1, k })), &[]);
        let files: Vec<_> =
            files.iter().map(|(name, lines)| format!("{name}: {}", lines.join(","))).collect();
        assert_eq!(files, ["b001366.txt: 1 0", "b274947.txt: 0 0,1 0,2 1", "b274948.txt: 1 1,2 0"]);
    }

    #[test]
    fn only_a_trapped_walk_gives_its_sequences() {
        let walked = |moves| {
            let walk = Walk::new(Numbering::Spiral, Leaper::KNIGHT, Square::ORIGIN, moves);
            [walk.unwrap().run(&Stop::default()).unwrap()]
        };
        assert_eq!(tables(&[], &walked(2000)), []);
        let files = tables(&[], &walked(3000));
        let ends = files.iter().map(|(name, lines)| format!("{name} {}", lines.last().unwrap()));
        assert_eq!(
            Vec::from_iter(ends),
            [
                "b309918.txt 1 2016",
                "b316328.txt 2015 2083",
                "b316667.txt 2016 2084",
                "b323749.txt 2 2016",
                "b323750.txt 2 2084"
            ]
        );
    }
}
