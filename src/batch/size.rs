//! What the journal holds about one board size, which all its `lines` instances share.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Result;

use super::plan::{Plan, carries_over, smaller_first};
use super::store::Kept;
use super::store::record::{Cost, Search};
use crate::puzzle::{Armies, Problem};
use crate::solve::open_questions;
use crate::verify::proof::Cube;
use crate::verify::tree::{Closed, Cover};
use crate::verify::{Facts, PeacefulBoard, require};

/// The journal's word that a cube is closed.
#[derive(Clone, Debug)]
pub struct Closure {
    pub armies: Armies,
    pub cost: Cost,
    pub kept: Option<Kept>,
    /// The checker's own word, if this process closed the cube.
    pub checked: Option<Closed>,
}

#[derive(Default)]
pub struct Size {
    /// The boards, and the refutations that [`Size::deduce`] has put together.
    pub facts: Facts,
    /// The part of the facts that this process has checked.
    pub checked: Facts,
    pub searches: Vec<(Problem, Search)>,
    closures: HashMap<Cube, Vec<Closure>>,
    /// The armies that some closure names, and the CPU seconds spent on them.
    pub attempted: BTreeMap<Armies, f64>,
    pub refuted: BTreeSet<Armies>,
    plans: Vec<Arc<Plan>>,
}

impl Size {
    pub fn add_board(&mut self, board: PeacefulBoard) {
        self.checked.add_board(board.clone());
        self.facts.add_board(board);
    }

    pub fn add_closure(&mut self, cube: Cube, closure: Closure) {
        *self.attempted.entry(closure.armies).or_default() += closure.cost.cpu_seconds();
        self.closures.entry(cube).or_default().push(closure);
    }

    pub fn add_plan(&mut self, plan: Plan) {
        self.plans.push(Arc::new(plan));
    }

    /// The records that show the cube closed for `target`.
    pub fn closures<'a>(
        &'a self,
        cube: &Cube,
        target: Armies,
    ) -> impl Iterator<Item = &'a Closure> + use<'a> {
        let all = self.closures.get(cube).into_iter().flatten();
        all.filter(move |closure| carries_over(closure.armies, target))
    }

    /// The published plan to work by: the target's own, or that of the target before it moved.
    pub fn plan_for(&self, target: Armies) -> Option<Arc<Plan>> {
        let serves = |plan: &&Arc<Plan>| {
            plan.armies == target
                || carries_over(plan.armies, target) && self.facts.fits(plan.armies)
        };
        // Of equals the first counts, and the target's own plan is the greatest.
        self.plans.iter().rev().filter(serves).max_by_key(|plan| plan.armies).cloned()
    }

    /// A plan of which every cube that `target` needs has a record that `counts`.
    pub fn finished_plan(
        &self,
        target: Armies,
        counts: impl Fn(&Closure) -> bool,
    ) -> Option<Arc<Plan>> {
        let published = self.plans.iter().filter(|plan| carries_over(plan.armies, target)).cloned();
        let is_closed = |cube| self.closures(cube, target).any(&counts);
        let plans: Vec<_> = published.chain([Arc::new(Plan::of_roots(target))]).collect();
        plans.iter().find(|plan| plan.parts(target).all(|part| is_closed(part.cube))).cloned()
    }

    /// Adds every refutation whose cubes are all closed to the facts.
    pub fn deduce(&mut self, problems: &[Problem]) -> Result<()> {
        let mut candidates: BTreeSet<_> = self.attempted.keys().copied().collect();
        candidates.extend(self.questions(problems).into_iter().map(|(armies, _)| armies));
        for armies in &candidates - &self.refuted {
            let Some(plan) = self.finished_plan(armies, |_| true) else { continue };
            let (mut cover, mut is_checked) = (Cover::new(armies), true);
            for part in plan.parts(armies) {
                let mut exact = self.closures(part.cube, armies).filter(|c| c.armies == armies);
                if let Some(closed) = exact.find_map(|closure| closure.checked.clone()) {
                    cover.add(closed)?;
                } else {
                    cover.add_from_journal(part.cube.clone())?;
                    is_checked = false;
                }
            }
            let refutation = cover.refutation()?;
            self.refuted.insert(armies);
            self.facts.add_refutation(refutation);
            if is_checked {
                self.checked.add_refutation(refutation);
            }
        }
        for &armies in &self.refuted {
            require!(!self.facts.fits(armies), "the journal refutes {armies}, which a board fits");
        }
        Ok(())
    }

    /// The open questions of the problems that no other of them implies, each with the first
    /// problem that asks it.
    pub fn questions(&self, problems: &[Problem]) -> Vec<(Armies, Problem)> {
        let asked_by = |&problem: &Problem| {
            let questions = open_questions(&self.facts, problem).into_iter();
            questions.map(move |armies| (smaller_first(armies), problem))
        };
        let mut questions: Vec<_> = problems.iter().flat_map(asked_by).collect();
        questions.sort();
        // White only grows along the list, so a question is implied unless Black sinks.
        questions.dedup_by(|later, earlier| earlier.0.within(later.0));
        questions
    }
}
