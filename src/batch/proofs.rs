//! The finished refutations on which a folder's results rest, with their kept evidence.

use std::path::PathBuf;
use std::sync::Arc;

use super::plan::{Part, Plan, name_of};
use super::size::{Closure, Size};
use super::store::{Folder, Kept};
use crate::puzzle::{Armies, Problem};
use crate::solve::open_questions;
use crate::verify::Facts;

pub struct Proof<'a> {
    pub armies: Armies,
    plan: Arc<Plan>,
    size: &'a Size,
    folder: &'a Folder,
    /// Every cube's evidence is present.
    pub is_kept: bool,
}

/// What the folder holds for one cube besides its record.
pub enum Fragment<'a> {
    Intact(&'a Kept),
    Damaged,
    Absent,
}

/// The armies that would settle the problem, and that its boards alone leave open.
pub fn questions_beyond_boards(facts: &Facts, problem: Problem) -> Vec<Armies> {
    open_questions(&boards_of(facts), problem)
}

pub fn boards_of(facts: &Facts) -> Facts {
    let mut boards = Facts::default();
    for board in facts.boards() {
        boards.add_board(board.clone());
    }
    boards
}

/// Where the SAT engine's certificate for a problem is kept, within the folder.
pub fn sat_certificate_name(problem: Problem) -> String {
    format!("certificates/{}-sat.gz", problem.to_string().replace(' ', "-"))
}

pub fn sat_certificate(folder: &Folder, problem: Problem) -> Option<PathBuf> {
    Some(folder.path().join(sat_certificate_name(problem))).filter(|path| path.is_file())
}

impl<'a> Proof<'a> {
    /// The refutations that the problems need. Where there is a choice, kept evidence wins.
    pub fn all_for(problems: &[Problem], size: &'a Size, folder: &'a Folder) -> Vec<Self> {
        let mut proofs: Vec<_> =
            size.refuted.iter().filter_map(|&armies| Self::of(armies, size, folder)).collect();
        proofs.sort_by_key(|proof| !proof.is_kept);
        let boards = boards_of(&size.facts);
        let needed: Vec<_> = problems
            .iter()
            .flat_map(|&problem| open_questions(&boards, problem))
            .filter_map(|question| proofs.iter().find(|proof| proof.armies.within(question)))
            .map(|proof| proof.armies)
            .collect();
        proofs.retain(|proof| needed.contains(&proof.armies));
        proofs.sort_by_key(|proof| proof.armies);
        proofs
    }

    fn of(armies: Armies, size: &'a Size, folder: &'a Folder) -> Option<Self> {
        let kept_plan = size.finished_plan(armies, |closure| present(closure, folder).is_some());
        let is_kept = kept_plan.is_some();
        let plan = kept_plan.or_else(|| size.finished_plan(armies, |_| true))?;
        Some(Self { armies, plan, size, folder, is_kept })
    }

    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.plan.parts(self.armies)
    }

    /// The name by which users ask for the cube.
    pub fn id(&self, part: Part) -> String {
        format!("{}/{}", name_of(self.armies), part.index)
    }

    pub fn has_fragment(&self, part: Part) -> bool {
        self.candidates(part).next().is_some()
    }

    /// Reads the cube's evidence through, to tell whether it is intact.
    pub fn fragment(&self, part: Part) -> Fragment<'a> {
        match self.candidates(part).find(|kept| kept.is_intact(self.folder)) {
            Some(kept) => Fragment::Intact(kept),
            None if self.has_fragment(part) => Fragment::Damaged,
            None => Fragment::Absent,
        }
    }

    pub fn damage(&self, part: Part) -> String {
        format!(
            "the kept evidence of cube {} is damaged; `batch run --keep-certificates` redoes it",
            self.id(part)
        )
    }

    fn candidates(&self, part: Part) -> impl Iterator<Item = &'a Kept> {
        let folder = self.folder;
        let closures = self.size.closures(part.cube, self.armies);
        closures.filter_map(move |closure| present(closure, folder))
    }
}

fn present<'a>(closure: &'a Closure, folder: &Folder) -> Option<&'a Kept> {
    closure.kept.as_ref().filter(|kept| kept.is_present(folder))
}
