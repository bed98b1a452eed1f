import Queenside.Density.Averaging

/-!
Two reflections carry an inequality from one kind of tile to all four, and the colour swap gives a
second inequality.
-/

namespace Queenside.Density

def Family.swapStraights : Family → Family
  | .row => .column
  | .column => .row
  | f => f

def Family.swapDiagonals : Family → Family
  | .diagonal => .antidiagonal
  | .antidiagonal => .diagonal
  | f => f

/-- Exchanges rows with columns. -/
def transpose (m : Nat) (z : Colouring) : Colouring := fun f k =>
  z f.swapStraights (if f = .diagonal then 2 * m - 1 - k else k)

/-- Reverses the order of the columns. -/
def reflect (m : Nat) (z : Colouring) : Colouring := fun f k =>
  z f.swapDiagonals <| match f with
    | .row => k
    | .column => m - 1 - k
    | _ => 2 * m - 1 - k

def Kind.transpose (kind : Kind) : Kind := ⟨!kind.below, kind.beyond⟩

def Kind.reflect (kind : Kind) : Kind := ⟨kind.beyond, kind.below⟩

theorem armySize_transpose (m : Nat) (kind : Kind) (z : Colouring) (colour : Colour) :
    armySize m kind (transpose m z) colour = armySize m kind.transpose z colour := by
  rw [armySize, sum_comm]
  refine sum_congr fun j _ => sum_congr fun i _ => ?_
  have : 2 * m - 1 - (m + j - i - kind.below.toNat) = m + i - j - (!kind.below).toNat := by
    cases kind.below <;> simp <;> omega
  simp [uniform, transpose, Kind.position, Kind.transpose, Family.swapStraights, this,
    Nat.add_comm i j, and_left_comm]

theorem armySize_reflect (m : Nat) (kind : Kind) (z : Colouring) (colour : Colour) :
    armySize m kind (reflect m z) colour = armySize m kind.reflect z colour := by
  refine sum_congr fun i _ => Eq.trans (sum_congr fun j _ => ?_) (sum_reverse m _)
  have := kind.below.toNat_le
  have h : 2 * m - 1 - (m + j - i - kind.below.toNat) = i + (m - 1 - j) + kind.below.toNat := by
    omega
  have h' : 2 * m - 1 - (i + j + kind.beyond.toNat) = m + (m - 1 - j) - i - kind.beyond.toNat := by
    omega
  simp [uniform, reflect, Kind.position, Kind.reflect, Family.swapDiagonals, h, h', and_comm]

theorem armySize_other (m : Nat) (kind : Kind) (z : Colouring) (colour : Colour) :
    armySize m kind (fun f k => (z f k).other) colour = armySize m kind z colour.other := by
  have (c : Colour) : c.other = colour ↔ c = colour.other := by cases c <;> cases colour <;> decide
  simp only [armySize, uniform, this]

namespace Tiling

variable (t : Tiling) (z : Colouring)

theorem statistics_reverse (f : Family) :
    t.statistics (fun f k => z f (t.positions f - 1 - k)) f = t.statistics z f := by
  refine Eq.trans (sum_congr fun k h => ?_) (sum_reverse _ _)
  simp only [weight, Nat.sub_sub_self (Nat.le_sub_one_of_lt h), Nat.min_comm]

theorem statistics_transpose :
    t.statistics (transpose t.side z) = fun f => t.statistics z f.swapStraights := by
  funext f
  cases f
  case diagonal => exact t.statistics_reverse z .diagonal
  all_goals rfl

theorem statistics_reflect :
    t.statistics (reflect t.side z) = fun f => t.statistics z f.swapDiagonals := by
  funext f
  cases f
  · rfl
  · exact t.statistics_reverse z .column
  · exact t.statistics_reverse z .antidiagonal
  · exact t.statistics_reverse z .diagonal

theorem statistics_other :
    t.statistics (fun f k => (z f k).other) = fun f => -t.statistics z f := by
  funext f
  rw [Int.neg_eq_neg_one_mul, statistics, statistics, ← sum_mul_left]
  exact sum_congr fun k _ => by cases z f k <;> simp [Colour.sign, Colour.other]

end Tiling

namespace Polynomial

variable (p : Polynomial) (d : Int) (s : Family → Int)

theorem eval_swapStraights : p.eval d (fun f => s f.swapStraights) = p.eval d s := by
  simp only [eval, Family.swapStraights]
  grind

theorem eval_swapDiagonals : p.eval d (fun f => s f.swapDiagonals) = p.eval d s := by
  simp only [eval, Family.swapDiagonals]
  grind

/-- The polynomial with every statistic negated. -/
def negate : Polynomial := { p with straight := -p.straight, diagonal := -p.diagonal }

theorem eval_negate : p.eval d (fun f => -s f) = p.negate.eval d s := by
  simp only [eval, negate]
  grind

end Polynomial

namespace Inequality

variable {q : Inequality} {t : Tiling} {kind : Kind} {z : Colouring}

theorem holdsAt_transpose :
    q.HoldsAt t kind (transpose t.side z) ↔ q.HoldsAt t kind.transpose z := by
  simp only [holdsAt_iff, armySize_transpose, t.statistics_transpose, Polynomial.eval_swapStraights]

theorem holdsAt_reflect : q.HoldsAt t kind (reflect t.side z) ↔ q.HoldsAt t kind.reflect z := by
  simp only [holdsAt_iff, armySize_reflect, t.statistics_reflect, Polynomial.eval_swapDiagonals]

/-- One kind of tile is enough. -/
theorem HoldsFor.all_kinds (h : q.HoldsFor t .searched) : ∀ kind, q.HoldsFor t kind
  | ⟨true, false⟩ => h
  | ⟨false, false⟩ => fun _ => holdsAt_transpose.1 (h _)
  | ⟨false, true⟩ => fun _ => holdsAt_reflect.1 (h _)
  | ⟨true, true⟩ => fun _ => holdsAt_transpose.1 (holdsAt_reflect.1 (h _))

def swapColours (q : Inequality) : Inequality := ⟨q.black, q.white, q.bound.negate⟩

theorem holdsAt_other :
    q.HoldsAt t kind (fun f k => (z f k).other) ↔ q.swapColours.HoldsAt t kind z := by
  simp only [holdsAt_iff, gain, armySize_other, t.statistics_other, Polynomial.eval_negate]
  simp only [swapColours, Colour.other, Int.add_comm]

theorem HoldsFor.swapColours (h : q.HoldsFor t kind) : q.swapColours.HoldsFor t kind :=
  fun _ => holdsAt_other.1 (h _)

end Inequality

end Queenside.Density
