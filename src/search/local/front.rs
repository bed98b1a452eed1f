//! The best labellings met so far: the staircase of armies that no other labelling beats.

use fastrand::Rng;

use super::labels::{Armies, Labels};
use super::layout::Layout;

pub struct Front<'a, const WORDS: usize> {
    /// The most black queens seen with at least so many white ones, or -1.
    most_black: Vec<i32>,
    /// The outer corners, by increasing white. Where colours swap, only those with white <= black.
    /// They are boxed, as the labels of a wide board are slow to move.
    corners: Vec<Box<Labels<'a, WORDS>>>,
    swaps_colours: bool,
}

impl<'a, const WORDS: usize> Front<'a, WORDS> {
    /// Starts with the two ends, where all movable lines have one colour.
    pub fn new(layout: &'a Layout<WORDS>) -> Self {
        let most_black = vec![-1; layout.geometry.area() + 1];
        let swaps_colours = layout.geometry.swaps_colours();
        let mut front = Self { most_black, corners: Vec::new(), swaps_colours };
        front.offer(&Labels::new(layout, |_| false));
        front.offer(&Labels::new(layout, |_| true));
        front
    }

    /// `None` if white can have no such army.
    pub fn most_black(&self, white: usize) -> Option<usize> {
        usize::try_from(*self.most_black.get(white)?).ok()
    }

    pub fn reaches(&self, armies: Armies) -> bool {
        armies.black <= self.most_black[armies.white as usize]
    }

    pub fn largest_equal(&self) -> usize {
        let smaller = |armies: Armies| armies.white.min(armies.black) as usize;
        self.corners().map(|labels| smaller(labels.armies())).max().unwrap_or(0)
    }

    pub fn corners(&self) -> impl DoubleEndedIterator<Item = &Labels<'a, WORDS>> + Clone {
        self.corners.iter().map(Box::as_ref)
    }

    /// One of the few corners around an army of `white`.
    pub fn corner_near(&self, white: i32, random: &mut Rng) -> &Labels<'a, WORDS> {
        let place = self.corners.partition_point(|corner| corner.armies().white < white);
        let place = place.saturating_add_signed(random.isize(-3..=2));
        &self.corners[place.min(self.corners.len() - 1)]
    }

    #[inline(always)]
    pub fn offer(&mut self, labels: &Labels<'a, WORDS>) {
        if !self.reaches(labels.armies()) {
            self.insert(labels);
        }
    }

    #[cold]
    fn insert(&mut self, labels: &Labels<'a, WORDS>) {
        let Armies { white, black } = labels.armies();
        if self.swaps_colours && white > black {
            return self.insert(&labels.with_colours_swapped());
        }
        for &(one, other) in &[(white, black), (black, white)][..=usize::from(self.swaps_colours)] {
            let beaten = self.most_black[..=one as usize].iter_mut().rev();
            beaten.take_while(|most| **most < other).for_each(|most| *most = other);
        }
        let first = self.corners.partition_point(|old| old.armies().black > black);
        let end = self.corners.partition_point(|old| old.armies().white <= white);
        self.corners.splice(first..end, [Box::new(*labels)]);
    }
}
