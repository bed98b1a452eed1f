//! The journal's records, sorted by what they are about. Their order never matters.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Result, ensure};

use super::Shard;
use super::size::{Closure, Size};
use super::store::record::{Cost, CubeText, Record, Rows};
use super::task::{Task, Whole};
use crate::knight::{self, Leaper, Numbering, Square, Walk};
use crate::puzzle::Board;
use crate::puzzle::{Armies, MAX_N, Problem};
use crate::solve::answer::Effort;
use crate::verify::PeacefulBoard;
use crate::verify::tree::Closed;

/// Who vouches for a record.
pub enum Origin {
    Journal,
    ThisRun,
    /// This run, with the checker's word for the cube.
    Checker(Closed),
}

/// One attempt at a [`Whole`] task.
pub struct Attempt {
    pub boards: Vec<PeacefulBoard>,
    pub refuted: Vec<Armies>,
    pub reported: bool,
    pub by_this_run: bool,
}

#[derive(Default)]
pub struct Ledger {
    pub sizes: BTreeMap<usize, Size>,
    pub attempts: HashMap<Whole, Vec<Attempt>>,
    walks: HashMap<(Numbering, Leaper, Square), Vec<knight::Outcome>>,
    /// The shards that have finished, by the turn of their tasks.
    pub shares: Vec<(u64, Shard)>,
    /// What each job file asked for, by its turn.
    pub lists: Vec<(u64, Vec<Task>)>,
    pub efforts: HashMap<Task, Effort>,
    /// The records and plans that were passed over.
    pub damaged: usize,
    /// The versions of the program whose checkers the journal speaks for.
    pub versions: BTreeSet<String>,
}

impl Ledger {
    pub fn size_mut(&mut self, n: usize) -> &mut Size {
        self.sizes.entry(n).or_default()
    }

    /// Takes all of a record, or none of it.
    pub fn add(&mut self, record: Record, origin: Origin) -> Result<()> {
        if let Record::Cube { version, .. } | Record::Whole { version, .. } = &record {
            self.versions.insert(version.clone());
        }
        match record {
            Record::Tasks { turn, tasks } => {
                for problem in tasks.iter().filter_map(|task| task.problem()) {
                    problem.validated()?;
                }
                self.lists.push((turn, tasks));
            }
            Record::Boards { by, search, boards, cost } => {
                let boards = checked_boards(by, &boards)?;
                let size = self.size_mut(by.n());
                boards.into_iter().for_each(|board| size.add_board(board));
                size.searches.extend(search.map(|search| (by, search)));
                self.charge(Task::Lines(by), cost);
            }
            Record::Split { by, cost, .. } => self.charge(Task::Lines(by), cost),
            Record::Cube { by, armies, cube: CubeText(cube), cost, kept, .. } => {
                ensure!(armies.n <= MAX_N, "a cube's board is too large");
                let checked =
                    if let Origin::Checker(closed) = origin { Some(closed) } else { None };
                self.size_mut(armies.n).add_closure(cube, Closure { armies, cost, kept, checked });
                self.charge(Task::Lines(by), cost);
            }
            Record::Whole { task, boards, refuted, reported, cost, .. } => {
                let boards = checked_boards(task.problem, &boards)?;
                ensure!(refuted.iter().all(|armies| armies.n == task.problem.n()), "sizes differ");
                let by_this_run = !matches!(origin, Origin::Journal);
                let attempt = Attempt { boards, refuted, reported, by_this_run };
                self.attempts.entry(task).or_default().push(attempt);
                self.charge(Task::Whole(task), cost);
            }
            Record::Walk { outcome, .. } => {
                let key = (outcome.numbering, outcome.leaper, outcome.start);
                self.walks.entry(key).or_default().push(outcome);
            }
            Record::Share { turn, shard } => self.shares.push((turn, shard)),
        }
        Ok(())
    }

    fn charge(&mut self, task: Task, cost: Cost) {
        cost.add_to(self.efforts.entry(task).or_default());
    }

    /// The furthest that the walk was followed, within its cap.
    pub fn walk(&self, walk: &Walk) -> Option<&knight::Outcome> {
        let outcomes = self.walks.get(&(walk.numbering(), walk.leaper(), walk.start()))?;
        let within_cap = outcomes.iter().filter(|outcome| outcome.moves <= walk.max_moves());
        within_cap.max_by_key(|outcome| (outcome.moves, outcome.status == knight::Status::Trapped))
    }

    pub fn last_turn(&self) -> u64 {
        self.lists.iter().map(|(turn, _)| *turn).max().unwrap_or(0)
    }
}

fn checked_boards(problem: Problem, boards: &[Rows]) -> Result<Vec<PeacefulBoard>> {
    let n = problem.validated()?.n();
    let check = |rows: &Rows| {
        ensure!(rows.len() == n, "a board is not of its problem's size");
        Ok(PeacefulBoard::check(Board::from_rows(rows)?)?)
    };
    boards.iter().map(check).collect()
}
