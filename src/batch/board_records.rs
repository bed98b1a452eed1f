//! What the journal holds about one board, which all its `lines` instances share.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::cube_tree::CubeTree;
use super::plan::{Plan, carries_over};
use super::store::FragmentPlace;
use super::store::record::Cost;
use crate::Result;
use crate::error::require;
use crate::puzzle::{Armies, Problem};
use crate::solve::LocalSearch;
use crate::solve::questions::{shared_questions, smaller_first};
use crate::verify::proof::Cube;
use crate::verify::tree::roots;
use crate::verify::{Facts, PeacefulBoard, Staircase};

/// The journal's word that a cube is closed.
#[derive(Clone, Debug, Default)]
pub struct Closure {
    /// The name of the published plan that the cube comes from, if any.
    pub plan: Option<String>,
    pub cost: Cost,
    pub fragment: Option<FragmentPlace>,
}

/// The work on one pair of armies.
#[derive(Default)]
pub struct Attempt {
    closures: HashMap<Cube, Vec<Closure>>,
    pub cpu_seconds: f64,
}

#[derive(Default)]
pub struct BoardRecords {
    /// The boards, and the armies that the journal's cubes refute.
    pub known: Staircase,
    /// The boards, and the refutations that this process has checked in full.
    pub checked: Facts,
    pub searches: Vec<LocalSearch>,
    pub attempts: BTreeMap<Armies, Attempt>,
    pub refuted: BTreeSet<Armies>,
    /// The refuted armies that have no cubes, as trying every placement is their proof.
    pub by_placements: HashSet<Armies>,
    /// Armies whose cubes were found to leave a gap, and have not changed since.
    unfinished: HashSet<Armies>,
    plans: Vec<Arc<Plan>>,
    plan_names: HashSet<String>,
}

impl BoardRecords {
    pub fn add_board(&mut self, board: PeacefulBoard) {
        self.checked.add_board(board.clone());
        self.known.add_board(board);
    }

    pub fn add_closure(&mut self, armies: &Armies, cube: Cube, closure: Closure) {
        self.unfinished.retain(|target| !carries_over(armies, target));
        let attempt = self.attempts.entry(armies.clone()).or_default();
        attempt.cpu_seconds += closure.cost.cpu_seconds();
        attempt.closures.entry(cube).or_default().push(closure);
    }

    pub fn add_refutation_by_placements(&mut self, armies: Armies) {
        self.known.assume_refuted(armies.clone());
        self.refuted.insert(armies.clone());
        self.by_placements.insert(armies);
    }

    pub fn add_plan(&mut self, plan: Plan) {
        self.unfinished.clear();
        self.plan_names.insert(plan.name());
        self.plans.push(Arc::new(plan));
    }

    fn attempts_for<'a>(&'a self, target: &Armies) -> impl Iterator<Item = &'a Attempt> {
        let serves = move |(armies, attempt)| carries_over(armies, target).then_some(attempt);
        self.attempts.iter().filter_map(serves)
    }

    /// A plan numbers its cubes, so they count only while it can be read.
    fn is_usable(&self, closure: &Closure) -> bool {
        closure.plan.as_ref().is_none_or(|name| self.plan_names.contains(name))
    }

    /// The records that show this very cube closed for `target`.
    pub fn closures<'a>(&'a self, cube: &Cube, target: &Armies) -> Vec<&'a Closure> {
        let all = self.attempts_for(target).filter_map(|attempt| attempt.closures.get(cube));
        all.flatten().filter(|closure| self.is_usable(closure)).collect()
    }

    /// The cubes that are closed for `target` by a record that `counts`.
    pub fn closed_cubes(&self, target: &Armies, counts: impl Fn(&Closure) -> bool) -> CubeTree {
        let all = self.attempts_for(target).flat_map(|attempt| &attempt.closures);
        all.filter(|(_, closures)| closures.iter().any(|it| self.is_usable(it) && counts(it)))
            .map(|(cube, _)| cube)
            .collect()
    }

    /// The published plan to work by: the target's own, or that of the target before it moved.
    pub fn plan_for(&self, target: &Armies) -> Option<Arc<Plan>> {
        let serves = |plan: &&Arc<Plan>| {
            plan.armies == *target
                || carries_over(&plan.armies, target) && self.known.fits(&plan.armies)
        };
        // Of equals the first counts, and the target's own plan is the greatest.
        self.plans.iter().rev().filter(serves).max_by_key(|plan| &plan.armies).cloned()
    }

    /// Cubes that cover the tree of `target`, each with a record that `counts`.
    ///
    /// They are those of a published plan if possible, so that they keep their numbers.
    pub fn finished_plan(
        &self,
        target: &Armies,
        counts: impl Fn(&Closure) -> bool,
    ) -> Option<Arc<Plan>> {
        let is_closed = |cube| self.closures(cube, target).into_iter().any(&counts);
        let mut published = self.plans.iter().filter(|plan| carries_over(&plan.armies, target));
        if let Some(plan) = published.find(|it| it.parts(target).all(|part| is_closed(part.cube))) {
            return Some(Arc::clone(plan));
        }
        let (tree, mut cubes) = (self.closed_cubes(target, &counts), Vec::new());
        for root in roots(target) {
            let partition = tree.partition(&root);
            if !partition.open.is_empty() {
                return None;
            }
            cubes.extend(partition.closed);
        }
        Some(Arc::new(Plan::of_cubes(target, cubes))).filter(|plan| plan.covers_its_tree())
    }

    /// Notes every refutation whose cubes are all closed, and that was attempted or is asked for.
    pub fn deduce(&mut self, problems: &[Problem]) -> Result<()> {
        if self.attempts.is_empty() && self.refuted.is_empty() {
            return Ok(());
        }
        let asked = shared_questions(&self.known, problems).into_iter();
        let mut candidates: BTreeSet<_> = asked.map(|(armies, _)| smaller_first(&armies)).collect();
        candidates.extend(self.attempts.keys().cloned());
        for armies in &candidates - &self.refuted {
            if self.unfinished.contains(&armies) || self.finished_plan(&armies, |_| true).is_none()
            {
                self.unfinished.insert(armies);
            } else {
                self.known.assume_refuted(armies.clone());
                self.refuted.insert(armies);
            }
        }
        for armies in &self.refuted {
            require!(!self.known.fits(armies), "the journal refutes {armies}, which a board fits");
        }
        Ok(())
    }
}
