//! A set of squares whose memory follows its contents, however far apart they lie.
//!
//! The board is cut into small tiles of bits. The tiles in use sit in a direct-mapped cache, and
//! the others in a hash table. Where a tile is in both, the cache's copy is the true one.

use rustc_hash::FxHashMap;

use super::Square;

const TILE_SHIFT: u32 = 4;
const TILE_SIDE: usize = 1 << TILE_SHIFT;
const CACHE_BITS: u32 = 10;

/// A square's coordinates, divided by the side of a tile.
type Place = (i64, i64);
type Tile = [u16; TILE_SIDE];

#[derive(Clone, Copy)]
struct Slot {
    place: Place,
    tile: Tile,
}

pub struct Visited {
    cache: Box<[Slot; 1 << CACHE_BITS]>,
    table: FxHashMap<Place, Tile>,
}

impl Visited {
    pub fn new() -> Self {
        let unused = Slot { place: (i64::MAX, i64::MAX), tile: Tile::default() };
        Self { cache: Box::new([unused; _]), table: FxHashMap::default() }
    }

    #[inline(always)]
    pub fn insert(&mut self, square: Square) {
        self.tile(square)[within_tile(square.y)] |= 1 << within_tile(square.x);
    }

    #[inline(always)]
    pub fn contains(&mut self, square: Square) -> bool {
        holds(self.tile(square), square)
    }

    /// Sets bit i if leap i, which spans at most `reach`, leads from `square` into the set.
    #[inline(always)]
    pub fn around(&mut self, square: Square, leaps: &[(i64, i64); 8], reach: i64) -> u8 {
        let mut found = 0;
        if place_of(square.plus((-reach, -reach))) == place_of(square.plus((reach, reach))) {
            let tile = self.tile(square);
            for (i, &leap) in leaps.iter().enumerate() {
                found |= u8::from(holds(tile, square.plus(leap))) << i;
            }
        } else {
            for (i, &leap) in leaps.iter().enumerate() {
                found |= u8::from(self.contains(square.plus(leap))) << i;
            }
        }
        found
    }

    /// Makes room for so many more squares, so that running out of memory is not a crash.
    pub fn reserve(&mut self, squares: usize) -> bool {
        // A small table is left to grow by itself, which keeps short walks cheap.
        self.table.len() < squares || self.table.try_reserve(squares + self.cache.len()).is_ok()
    }

    #[inline(always)]
    fn tile(&mut self, square: Square) -> &mut Tile {
        let place = place_of(square);
        let mixed = (place.0 as u64)
            .wrapping_mul(0xc13f_a9a9_02a6_328f)
            .wrapping_add((place.1 as u64).wrapping_mul(0x91e1_0da5_c79e_7b1d));
        let slot = &mut self.cache[(mixed >> (u64::BITS - CACHE_BITS)) as usize];
        if slot.place != place {
            exchange(slot, place, &mut self.table);
        }
        &mut slot.tile
    }
}

#[cold]
fn exchange(slot: &mut Slot, place: Place, table: &mut FxHashMap<Place, Tile>) {
    if slot.tile != Tile::default() {
        table.insert(slot.place, slot.tile);
    }
    *slot = Slot { place, tile: table.get(&place).copied().unwrap_or_default() };
}

#[inline(always)]
fn place_of(square: Square) -> Place {
    (square.x >> TILE_SHIFT, square.y >> TILE_SHIFT)
}

#[inline(always)]
fn within_tile(coordinate: i64) -> usize {
    coordinate as usize % TILE_SIDE
}

#[inline(always)]
fn holds(tile: &Tile, square: Square) -> bool {
    (u32::from(tile[within_tile(square.y)]) >> within_tile(square.x)) & 1 == 1
}
