//! A model as a stream of clauses. No clause repeats a variable.
//!
//! "At least k" becomes a tree of unary counters. A counter's output m implies that at least m of
//! its inputs hold, so setting each output to that very fact satisfies all the clauses. Splitting
//! the inputs in half gives the totalizer (Bailleux and Boufkhad, 2003), and splitting off one at
//! a time gives the sequential counter (Sinz, 2005).

use std::convert::Infallible;
use std::ops::RangeInclusive;

use super::{Cardinality, Constraint, Literal, Model};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub variables: usize,
    pub clauses: usize,
}

pub fn size(model: &Model) -> Size {
    let mut clauses = 0;
    let Ok(variables) = encode::<Infallible>(model, |_| {
        clauses += 1;
        Ok(())
    });
    Size { variables, clauses }
}

/// Passes each clause to `emit`, in order. Returns the number of variables, counters included.
pub fn encode<E>(
    model: &Model,
    mut emit: impl FnMut(&[Literal]) -> Result<(), E>,
) -> Result<usize, E> {
    let mut variables = model.variables.len();
    for constraint in model.constraints() {
        assert!(constraint.weights.iter().all(|&weight| weight == 1), "the model is linear");
        if constraint.at_least > constraint.literals.len() {
            emit(&[])?;
        } else if constraint.at_least == 1 {
            emit(constraint.literals)?;
        } else {
            count(constraint, model.options.cardinality, &mut variables, &mut emit)?;
        }
    }
    Ok(variables)
}

struct Counter<'a> {
    inputs: &'a [Literal],
    /// The outputs that the parent refers to. Their literals are consecutive.
    outputs: RangeInclusive<usize>,
    first: Literal,
}

impl<'a> Counter<'a> {
    fn new(inputs: &'a [Literal], wanted: RangeInclusive<usize>, variables: &mut usize) -> Self {
        if let [only] = *inputs {
            return Self { inputs, outputs: 1..=1, first: only };
        }
        let outputs = 1.max(*wanted.start())..=inputs.len().min(*wanted.end());
        let first = *variables as Literal + 1;
        *variables += outputs.end() + 1 - outputs.start();
        Self { inputs, outputs, first }
    }

    /// The output for "at least m", or nothing where that is impossible.
    fn at_least(&self, m: usize) -> Option<Literal> {
        (m <= self.inputs.len()).then(|| self.first + (m - self.outputs.start()) as Literal)
    }
}

fn count<E>(
    Constraint { literals, at_least, .. }: Constraint,
    cardinality: Cardinality,
    variables: &mut usize,
    emit: &mut impl FnMut(&[Literal]) -> Result<(), E>,
) -> Result<(), E> {
    let root = Counter::new(literals, at_least..=at_least, variables);
    let goal = root.first;
    let mut pending = vec![root];
    while let Some(parent) = pending.pop() {
        let (left, right) = parent.inputs.split_at(match cardinality {
            Cardinality::Totalizer => parent.inputs.len() / 2,
            Cardinality::Sequential => parent.inputs.len() - 1,
        });
        let [left, right] = [(left, right), (right, left)].map(|(inputs, sibling)| {
            let least = parent.outputs.start().saturating_sub(sibling.len());
            Counter::new(inputs, least..=*parent.outputs.end(), variables)
        });
        for (output, total) in (parent.first..).zip(parent.outputs) {
            // However total - 1 is shared out, one side has more than its share.
            let shares = (total - 1).saturating_sub(right.inputs.len());
            for share in shares..=left.inputs.len().min(total - 1) {
                match (left.at_least(share + 1), right.at_least(total - share)) {
                    (Some(more_left), Some(more_right)) => emit(&[-output, more_left, more_right])?,
                    (Some(more), None) | (None, Some(more)) => emit(&[-output, more])?,
                    (None, None) => emit(&[-output])?,
                }
            }
        }
        pending.extend([right, left].into_iter().filter(|child| child.inputs.len() > 1));
    }
    emit(&[goal])
}
