//! The best labellings met so far: the staircase of armies that no other labelling beats.

use fastrand::Rng;

use super::labels::{Armies, Labels, Layout};

pub struct Front<'a> {
    /// The most black queens seen with at least so many white ones, in either colouring.
    most_black: Vec<i32>,
    /// The outer corners with white <= black, by increasing white.
    corners: Vec<Labels<'a>>,
}

impl<'a> Front<'a> {
    /// Starts with the board that is all one colour.
    pub fn new(layout: &'a Layout) -> Self {
        let squares = layout.n() * layout.n();
        let mut most_black = vec![0; squares + 1];
        most_black[0] = squares as i32;
        Self { most_black, corners: vec![Labels::new(layout, |_| false)] }
    }

    pub fn most_black(&self, white: i32) -> i32 {
        self.most_black[white as usize]
    }

    pub fn reaches(&self, armies: Armies) -> bool {
        armies.black <= self.most_black(armies.white)
    }

    pub fn largest_equal(&self) -> i32 {
        self.corners.last().map_or(0, |labels| labels.armies().white)
    }

    pub fn corners(&self) -> &[Labels<'a>] {
        &self.corners
    }

    /// One of the few corners around an army of `white`.
    pub fn corner_near(&self, white: i32, random: &mut Rng) -> &Labels<'a> {
        let place = self.corners.partition_point(|corner| corner.armies().white < white);
        let place = place.saturating_add_signed(random.isize(-3..=2));
        &self.corners[place.min(self.corners.len() - 1)]
    }

    #[inline(always)]
    pub fn offer(&mut self, labels: &Labels<'a>) {
        if !self.reaches(labels.armies()) {
            self.insert(labels);
        }
    }

    #[cold]
    fn insert(&mut self, labels: &Labels<'a>) {
        let Armies { white, black } = labels.armies();
        if white > black {
            return self.insert(&labels.with_colours_swapped());
        }
        for (one, other) in [(white, black), (black, white)] {
            let beaten = self.most_black[..=one as usize].iter_mut().rev();
            beaten.take_while(|most| **most < other).for_each(|most| *most = other);
        }
        self.corners.retain(|old| old.armies().white > white || old.armies().black > black);
        let place = self.corners.partition_point(|old| old.armies().white < white);
        self.corners.insert(place, *labels);
    }
}
