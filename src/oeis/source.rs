//! Where terms come from: a search, or results that are already there.

use super::finished::Finished;
use super::sequence::Quantity;
use crate::knight::{self, Outcome, Walk};
use crate::{Answer, Board, Problem, Result, Session, Status, Stop};

pub(super) enum Source<'a> {
    Search(Box<Session>),
    Finished(&'a Finished),
}

impl Source<'_> {
    /// The value with its board, if it has one. `None` stands for whatever is not proved.
    pub fn evaluate(
        &mut self,
        quantity: Quantity,
        stop: &Stop,
    ) -> Result<Option<(i128, Option<Board>)>> {
        let alone = |value: u128| (value.cast_signed(), None);
        let with_board = |value: usize, answer: Answer| (value as i128, answer.board().cloned());
        Ok(match quantity {
            Quantity::Value(problem) => {
                self.answer(problem)?.map(|answer| with_board(answer.lower(), answer))
            }
            Quantity::Unattacked(problem) => {
                let area = problem.geometry().area();
                self.answer(problem)?.map(|answer| with_board(area - answer.lower(), answer))
            }
            Quantity::Classes(problem) => self.classes(problem)?.map(|count| alone(count as u128)),
            Quantity::Squares(walk) | Quantity::LastLabel(walk) if walk.is_never_trapped() => {
                Some((-1, None))
            }
            Quantity::Squares(walk) => self.trap(&walk, stop)?.map(|end| alone(end.squares.into())),
            Quantity::LastLabel(walk) => self.trap(&walk, stop)?.map(|end| alone(end.label)),
        })
    }

    /// May the walk be run to list its squares?
    pub fn offers(&self, walk: &Walk) -> bool {
        match self {
            Self::Search(_) => true,
            Self::Finished(finished) => finished.trap(walk).is_some(),
        }
    }

    fn answer(&mut self, problem: Problem) -> Result<Option<Answer>> {
        let answer = match self {
            Self::Search(session) => Some(session.solve(problem)?),
            Self::Finished(finished) => finished.answer(&problem).cloned(),
        };
        Ok(answer.filter(|answer| answer.status() == Status::Proved))
    }

    fn classes(&mut self, problem: Problem) -> Result<Option<usize>> {
        match self {
            Self::Search(session) => Ok(session.count(problem)?.value()),
            Self::Finished(_) => Ok(None),
        }
    }

    fn trap(&self, walk: &Walk, stop: &Stop) -> Result<Option<Outcome>> {
        let is_trapped = |end: &Outcome| end.status == knight::Status::Trapped;
        match self {
            Self::Finished(finished) => Ok(finished.trap(walk).cloned()),
            // The replay is far slower, so it is spent only on a walk that gives a term.
            Self::Search(_) if !is_trapped(&walk.run(stop)?) => Ok(None),
            Self::Search(_) => Ok(Some(walk.replayed(stop, |_| Ok(()))?).filter(is_trapped)),
        }
    }
}
