import Queenside.Density.Reindex
import Queenside.Labelling

/-!
The board of side `d * m` falls into `d * d` tiles. Tile `(a, b)` has the squares
`(a + d * i, b + d * j)` for `i` and `j` below `m`, and is itself a board of side `m`.
-/

namespace Queenside.Density

/-- The four directions of a line. -/
inductive Family where
  | row | column | diagonal | antidiagonal
  deriving DecidableEq, Inhabited

/-- A colour for the line at each position of each family. -/
abbrev Colouring := Family → Nat → Colour

/-- How a tile's diagonals are numbered: tile `(a, b)` is `below` if `b < a`, and `beyond` if
`d ≤ a + b`. -/
structure Kind where
  below : Bool
  beyond : Bool
  deriving DecidableEq, Inhabited

/-- The numbering of a whole board. -/
def Kind.plain : Kind := ⟨false, false⟩

/-- The kind whose diagonals both start at position 0, as the lines of a certificate do. -/
def Kind.searched : Kind := ⟨true, false⟩

/-- The position in its family of a line through the square in row `i` and column `j`. -/
def Kind.position (kind : Kind) (m i j : Nat) : Family → Nat
  | .row => i
  | .column => j
  | .diagonal => m + j - i - kind.below.toNat
  | .antidiagonal => i + j + kind.beyond.toNat

/-- 1 if the four lines, given by their colours, all have this colour, and otherwise 0. -/
def uniform (colour : Colour) (lines : Family → Colour) : Int :=
  if lines .row = colour ∧ lines .column = colour ∧ lines .diagonal = colour ∧
    lines .antidiagonal = colour then 1 else 0

/-- The number of squares of a board of side `m` whose four lines all have this colour. -/
def armySize (m : Nat) (kind : Kind) (z : Colouring) (colour : Colour) : Int :=
  sum m fun i => sum m fun j => uniform colour fun f => z f (kind.position m i j f)

/-- The remainder modulo `d` that the lines of tile `(a, b)` in one family share. -/
def offset (d a b : Nat) : Family → Nat
  | .row => a
  | .column => b
  | .diagonal => (b + (d - a)) % d
  | .antidiagonal => (b + a) % d

def kindOf (d a b : Nat) : Kind := ⟨b < a, d ≤ a + b⟩

/-- The colouring that tile `(a, b)` inherits from the board. -/
def tile (d a b : Nat) (z : Colouring) : Colouring := fun f k => z f (offset d a b f + d * k)

private theorem mod_of_lt_twice {x d : Nat} (h : x < d + d) :
    x % d = if x < d then x else x - d := by
  split
  · exact Nat.mod_eq_of_lt ‹_›
  · rw [Nat.mod_eq_sub_mod (by omega), Nat.mod_eq_of_lt (by omega)]

/-- Each line of a tile lies in a line of the board. -/
theorem position_in_board {d m a b i : Nat} (j : Nat) (ha : a < d) (hb : b < d) (hi : i < m)
    (f : Family) :
    Kind.plain.position (d * m) (a + d * i) (b + d * j) f =
      offset d a b f + d * (kindOf d a b).position m i j f := by
  have : d * i + d ≤ d * m := Nat.mul_le_mul_left d hi
  cases f <;> simp only [Kind.position, offset, Kind.plain, kindOf]
  · rw [mod_of_lt_twice (by omega)]
    by_cases h : b < a <;> simp [h, Nat.mul_sub, Nat.mul_add] <;> split <;> omega
  · rw [mod_of_lt_twice (by omega)]
    by_cases h : d ≤ a + b <;> simp [h, Nat.mul_add] <;> split <;> omega

/-- The tiles partition the board. -/
theorem armySize_eq_sum_tiles (d m : Nat) (z : Colouring) (colour : Colour) :
    armySize (d * m) .plain z colour =
      sum d fun a => sum d fun b => armySize m (kindOf d a b) (tile d a b z) colour := by
  simp only [armySize, sum_by_remainder]
  refine sum_congr fun a ha => ?_
  rw [sum_comm]
  refine sum_congr fun b hb => sum_congr fun i hi => sum_congr fun j _ => ?_
  simp only [position_in_board j ha hb hi, tile]

section Independence

variable {d : Nat} (φ ψ : Nat → Int)

private theorem independent_of_row {g : Family} (h : g ≠ .row) :
    sum d (fun a => sum d fun b => φ a * ψ (offset d a b g)) = sum d φ * sum d ψ := by
  cases g <;> first | contradiction | simp only [offset, sum_mul_left, sum_rotate, sum_mul_right]

private theorem independent_of_column {g : Family} (h : g ≠ .column) :
    sum d (fun a => sum d fun b => φ b * ψ (offset d a b g)) = sum d φ * sum d ψ := by
  rw [sum_comm, ← sum_mul_right]
  refine sum_congr fun b _ => ?_
  rw [sum_mul_left]
  congr 1
  cases g
  · rfl
  · contradiction
  · rw [← sum_rotate d (b + 1) ψ, ← sum_reverse]
    exact sum_congr fun a _ => by simp only [offset]; congr 2; omega
  · simp only [offset, Nat.add_comm b, sum_rotate]

private theorem independent_diagonals (odd : d % 2 = 1) :
    sum d (fun a => sum d fun b => φ (offset d a b .diagonal) * ψ (offset d a b .antidiagonal)) =
      sum d φ * sum d ψ := calc
  _ = sum d fun a => sum d fun u => φ u * ψ ((2 * a % d + u) % d) := by
    refine sum_congr fun a ha => ?_
    rw [← sum_rotate d a]
    refine sum_congr fun u hu => ?_
    simp only [offset, Nat.mod_add_mod]
    rw [show u + a + (d - a) = u + d by omega, show u + a + a = 2 * a + u by omega,
      Nat.add_mod_right, Nat.mod_eq_of_lt hu]
  _ = _ := by
    rw [sum_comm, ← sum_mul_right]
    refine sum_congr fun u _ => ?_
    rw [sum_mul_left, sum_double odd fun x => ψ ((x + u) % d), sum_rotate]

/-- For odd `d`, the offsets of two families are independent and uniform over the tiles. -/
theorem offsets_independent (odd : d % 2 = 1) {f g : Family} (h : f ≠ g) :
    sum d (fun a => sum d fun b => φ (offset d a b f) * ψ (offset d a b g)) =
      sum d φ * sum d ψ := by
  have swapped : (sum d (fun a => sum d fun b => ψ (offset d a b g) * φ (offset d a b f)) =
      sum d ψ * sum d φ) →
      sum d (fun a => sum d fun b => φ (offset d a b f) * ψ (offset d a b g)) =
      sum d φ * sum d ψ := by
    simp only [Int.mul_comm, imp_self]
  match f, g, h with
  | .row, _, h => exact independent_of_row φ ψ h.symm
  | .column, _, h => exact independent_of_column φ ψ h.symm
  | _, .row, h => exact swapped (independent_of_row ψ φ h)
  | _, .column, h => exact swapped (independent_of_column ψ φ h)
  | .diagonal, .antidiagonal, _ => exact independent_diagonals φ ψ odd
  | .antidiagonal, .diagonal, _ => exact swapped (independent_diagonals ψ φ odd)

/-- Each offset is uniform over the tiles. -/
theorem offset_uniform (odd : d % 2 = 1) (f : Family) :
    sum d (fun a => sum d fun b => φ (offset d a b f)) = d * sum d φ := by
  obtain ⟨g, h⟩ : ∃ g, f ≠ g := ⟨if f = .row then .column else .row, by cases f <;> decide⟩
  simpa [sum_const, Int.mul_comm] using offsets_independent φ (fun _ => 1) odd h

end Independence

end Queenside.Density
