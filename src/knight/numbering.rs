//! The ways to number the board. A new one needs a variant and its formula in [`Numbering::label`].
//!
//! Coordinates stay within 10^18 (see `Walk::new`), so no formula here overflows 128 bits.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use super::Square;
use crate::error::Context;
use crate::{Error, Result};

/// The labels of the squares. It is shown and parsed by its name on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[derive(Display, EnumMessage, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Numbering {
    /// |x| + |y| (A328928)
    #[default]
    Taxicab,
    /// x^2 + y^2 (A326922)
    Euclidean,
    /// max(|x|, |y|) (A328929)
    Chebyshev,
    /// The square spiral (A316667)
    Spiral,
    /// The diamond spiral (A329022)
    Diamond,
    /// The squares with x, y >= 0, by antidiagonals (A316588)
    Quadrant,
    /// The squares with y >= 0, by half rings (A306527)
    HalfPlane,
}

impl Numbering {
    #[inline(always)]
    pub(crate) fn contains(self, Square { x, y }: Square) -> bool {
        match self {
            Self::Quadrant => x >= 0 && y >= 0,
            Self::HalfPlane => y >= 0,
            _ => true,
        }
    }

    /// The number written on a square of the board.
    #[inline(always)]
    pub(crate) fn label(self, square: Square) -> u128 {
        let (x, y, ring) = (i128::from(square.x), i128::from(square.y), square.ring().into());
        let taxicab = i128::from(square.x.abs() + square.y.abs());
        (match self {
            Self::Taxicab => taxicab,
            Self::Euclidean => x * x + y * y,
            Self::Chebyshev => ring,
            Self::Spiral => square.spiral_number() as i128,
            Self::Diamond => diamond(x, y, taxicab),
            Self::Quadrant => taxicab * (taxicab + 1) / 2 + y + 1,
            Self::HalfPlane => half_plane(x, y, ring),
        }) as u128
    }

    /// Whether, between an axis and a diagonal, the order of two squares (ties broken) depends
    /// only on the step from one to the other. It is always safe to leave a numbering out.
    pub(super) fn is_linear_in_octants(self) -> bool {
        use Numbering::{Chebyshev, Diamond, HalfPlane, Quadrant, Spiral, Taxicab};
        matches!(self, Taxicab | Chebyshev | Spiral | Diamond | Quadrant | HalfPlane)
    }
}

fn diamond(x: i128, y: i128, ring: i128) -> i128 {
    let inside = 2 * ring * (ring - 1) + 1;
    inside + if x > 0 { ring + y } else { 3 * ring - y }
}

fn half_plane(x: i128, y: i128, ring: i128) -> i128 {
    let top_middle = 2 * ring * ring + ring + 1;
    let below_top = ring - y;
    top_middle - x - x.signum() * below_top
}

impl FromStr for Numbering {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().replace('_', "-").to_lowercase();
        let found = Self::VARIANTS.iter().find(|&numbering| <&str>::from(numbering) == name);
        found.copied().with_context(|| {
            let names: Vec<&str> = Self::VARIANTS.iter().map(Into::into).collect();
            format!("{text:?} is not a numbering; choose from {}", names.join(", "))
        })
    }
}
