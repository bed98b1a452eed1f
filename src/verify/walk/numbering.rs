//! The numberings, side by side as their definitions go. The simulator has its own formulas.

/// The label of (x, y), or `None` off the board.
pub type Numbering = fn(i128, i128) -> Option<i128>;

pub fn named(name: &str) -> Option<Numbering> {
    Some(match name {
        "taxicab" => |x, y| Some(x.abs() + y.abs()),
        "euclidean" => |x, y| Some(x * x + y * y),
        "chebyshev" => |x, y| Some(x.abs().max(y.abs())),
        "spiral" => |x, y| Some(spiral(x, y)),
        "diamond" => |x, y| Some(diamond(x, y)),
        "quadrant" => |x, y| (x >= 0 && y >= 0).then(|| (x + y) * (x + y + 1) / 2 + y + 1),
        "half-plane" => |x, y| (y >= 0).then(|| half_plane(x, y)),
        _ => return None,
    })
}

/// Ring r ends at (r, -r) with the number (2r + 1)^2; count backwards from there.
pub fn spiral(x: i128, y: i128) -> i128 {
    let r = x.abs().max(y.abs());
    let steps_to_end = if y == -r {
        r - x
    } else if x == -r {
        2 * r + (y + r)
    } else if y == r {
        4 * r + (x + r)
    } else {
        6 * r + (r - y)
    };
    (2 * r + 1) * (2 * r + 1) - steps_to_end
}

/// Ring r ends at (0, -r), having come down the left side after going up the right.
fn diamond(x: i128, y: i128) -> i128 {
    let r = x.abs() + y.abs();
    let steps_to_end = if x <= 0 { y + r } else { 2 * r + (r - y) };
    r * r + (r + 1) * (r + 1) - steps_to_end
}

/// Shell r ends at (-r, 0), having gone up the right side, across the top and down the left.
fn half_plane(x: i128, y: i128) -> i128 {
    let r = x.abs().max(y);
    let steps_to_end = if x == -r {
        y
    } else if y == r {
        r + (x + r)
    } else {
        3 * r + (r - y)
    };
    (2 * r + 1) * (r + 1) - steps_to_end
}
