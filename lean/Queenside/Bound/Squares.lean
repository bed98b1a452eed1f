import Queenside.Bound.Peak
import Queenside.Bound.Quadratic
import Queenside.Bound.Slots

/-!
Subtracts each square's quadratic and its maximum, which together are at least the square's gain.

Every square has ten terms here, and those of a labelled line are zero.
-/

namespace Queenside.Squares

variable {labels : Labels}

/-- What the cell earns: `white` if its lines are all white, and `black` if they are all black. -/
def gain (white black : Int) (z : Labelling) (cell : Cell) : Int :=
  (if cell.all (z · = .white) then white else 0) + if cell.all (z · = .black) then black else 0

/-- What a square needs to know of one of its lines, in a form that is read without a branch. -/
structure Line where
  isFree : Bool
  isWhite : Bool
  isBlack : Bool
  slot : UInt32

def Line.of (slots : @& Slots labels) (line : @& Nat) : Line :=
  ⟨labels.isFree line, labels.has line .white, labels.has line .black, .ofNat (slots.slot line)⟩

/-- `&&` without a branch. -/
@[inline] def both (a b : Bool) : Bool := a.toUInt8 &&& b.toUInt8 != 0

private theorem both_eq : ∀ a b, both a b = (a && b) := by decide

/-- The coefficient of a term in minus the square's quadratic. -/
@[inline] def coefficient (present : Bool) (number : Int16) : Int64 :=
  0 - (number * present.toInt16).toInt64

private theorem represents (present : Bool) (number : Int16) :
    Represents (coefficient present number) (coefficient present number).toInt (2 ^ 15) := by
  have h := (Represents.ofInt (x := 0) (l := 0) (by decide)).sub
    (.ofInt16 (number * present.toInt16))
  exact ⟨rfl, h.1 ▸ h.2⟩

@[inline] def addTerm {n} (present : Bool) (i j : UInt32) (c : Int64) (q : Quadratic n) :
    Quadratic n :=
  if present then q.add j i c.toInt else q

private theorem value_single {slots : Slots labels} {q : Quadratic (slots.last + 1)} {a number z} :
    (addTerm (labels.isFree a) (.ofNat (slots.slot a)) (.ofNat slots.last)
      (coefficient (labels.isFree a) number) q).value (slots.point z) =
      q.value (slots.point z) + (coefficient (labels.isFree a) number).toInt * (z a).sign := by
  cases free : labels.isFree a
  · simp [addTerm, coefficient, Bool.toInt16]
  · simp [addTerm, Quadratic.value_add (Nat.lt_succ_self _)
      (Nat.lt_succ_of_lt (slots.slot_lt free)), slots.point_slot free]

private theorem value_pair {slots : Slots labels} {q : Quadratic (slots.last + 1)} {a b number z} :
    (addTerm (labels.isFree a && labels.isFree b) (.ofNat (slots.slot a)) (.ofNat (slots.slot b))
      (coefficient (labels.isFree a && labels.isFree b) number) q).value (slots.point z) =
      q.value (slots.point z) +
        (coefficient (labels.isFree a && labels.isFree b) number).toInt * (z a).sign *
          (z b).sign := by
  cases free : labels.isFree a && labels.isFree b
  · simp [addTerm, coefficient, Bool.toInt16]
  · rw [Bool.and_eq_true] at free
    rw [Int.mul_right_comm]
    simp [addTerm, slots.point_slot free.1, slots.point_slot free.2, Quadratic.value_add
      (Nat.lt_succ_of_lt (slots.slot_lt free.2)) (Nat.lt_succ_of_lt (slots.slot_lt free.1))]

/-- The square's maximum, given what each colour gains if the square admits it. -/
@[inline] def maximum (admitsWhite admitsBlack : Bool) (white black : Int64)
    (a b ab c ac bc d ad bd cd : Int64) : Int64 :=
  let singles := a + b + c + d
  let pairs := ab + ac + bc + ad + bd + cd
  let best := peak4 0 a b ab c ac bc d ad bd cd
  let best := if admitsWhite then greater best (white + pairs + singles) else best
  if admitsBlack then greater best (black + pairs - singles) else best

private theorem le_maximum {z : Labelling} {cell : Cell} (agrees : Agrees z labels)
    {W K A B AB C AC BC D AD BD CD : Int64} {white black a b ab c ac bc d ad bd cd : Int}
    (hw : Represents W white (2 ^ 15)) (hk : Represents K black (2 ^ 15))
    (ha : Represents A a (2 ^ 15)) (hb : Represents B b (2 ^ 15)) (hab : Represents AB ab (2 ^ 15))
    (hc : Represents C c (2 ^ 15)) (hac : Represents AC ac (2 ^ 15))
    (hbc : Represents BC bc (2 ^ 15)) (hd : Represents D d (2 ^ 15))
    (had : Represents AD ad (2 ^ 15)) (hbd : Represents BD bd (2 ^ 15))
    (hcd : Represents CD cd (2 ^ 15)) :
    let s := (z cell.row).sign
    let t := (z cell.column).sign
    let u := (z cell.diagonal).sign
    let v := (z cell.antidiagonal).sign
    gain white black z cell + (a * s + b * t + ab * s * t + c * u + ac * s * u + bc * t * u +
      d * v + ad * s * v + bd * t * v + cd * u * v) ≤
    (maximum (labels.admits cell .white) (labels.admits cell .black) W K
      A B AB C AC BC D AD BD CD).toInt := by
  have singles := ((ha.add hb).add hc).add hd
  have pairs := ((((hab.add hac).add hbc).add had).add hbd).add hcd
  simp only [maximum, apply_ite Int64.toInt, toInt_greater, ((hw.add pairs).add singles).1,
    ((hk.add pairs).sub singles).1, gain]
  by_cases allWhite : cell.all (z · = .white)
  · rw [if_pos allWhite, if_pos (agrees.admits allWhite)]
    simp only [Cell.all, Bool.and_eq_true, decide_eq_true_eq] at allWhite
    simp only [Cell.all, allWhite, Colour.sign, reduceCtorEq, decide_false, Bool.and_self, if_false]
    split <;> omega
  rw [if_neg allWhite]
  by_cases allBlack : cell.all (z · = .black)
  · rw [if_pos allBlack, if_pos (agrees.admits allBlack)]
    simp only [Cell.all, Bool.and_eq_true, decide_eq_true_eq] at allBlack
    simp only [allBlack, Colour.sign]
    omega
  have mixed := le_peak4 (K := 0) (k := 0) ⟨rfl, by decide⟩ ha hb hab hc hac hbc hd had hbd hcd
    (z cell.row).sign_cases (z cell.column).sign_cases (z cell.diagonal).sign_cases
    (z cell.antidiagonal).sign_cases
  rw [if_neg allBlack]
  split <;> split <;> omega

/-- Subtracts the maximum and the quadratic of the square on the lines `s`, `t`, `u` and `v`. -/
@[inline] def subtractOne {n} (white black : Int64) (last : UInt32) (s t u v : Line)
    (a b ab c ac bc d ad bd cd : Int16) (q : Quadratic n) : Quadratic n :=
  let a := coefficient s.isFree a
  let b := coefficient t.isFree b
  let c := coefficient u.isFree c
  let d := coefficient v.isFree d
  let ab := coefficient (both s.isFree t.isFree) ab
  let ac := coefficient (both s.isFree u.isFree) ac
  let bc := coefficient (both t.isFree u.isFree) bc
  let ad := coefficient (both s.isFree v.isFree) ad
  let bd := coefficient (both t.isFree v.isFree) bd
  let cd := coefficient (both u.isFree v.isFree) cd
  let best := maximum (!s.isBlack && !t.isBlack && !u.isBlack && !v.isBlack)
    (!s.isWhite && !t.isWhite && !u.isWhite && !v.isWhite) white black a b ab c ac bc d ad bd cd
  q.add last last (-best.toInt)
    |> addTerm s.isFree s.slot last a |> addTerm t.isFree t.slot last b
    |> addTerm u.isFree u.slot last c |> addTerm v.isFree v.slot last d
    |> addTerm (both s.isFree t.isFree) s.slot t.slot ab
    |> addTerm (both s.isFree u.isFree) s.slot u.slot ac
    |> addTerm (both t.isFree u.isFree) t.slot u.slot bc
    |> addTerm (both s.isFree v.isFree) s.slot v.slot ad
    |> addTerm (both t.isFree v.isFree) t.slot v.slot bd
    |> addTerm (both u.isFree v.isFree) u.slot v.slot cd

private theorem value_subtractOne {slots : Slots labels} {W K white black z}
    {cell : Cell} {q : Quadratic (slots.last + 1)} {a b ab c ac bc d ad bd cd}
    (agrees : Agrees z labels) (hw : Represents W white (2 ^ 15))
    (hk : Represents K black (2 ^ 15)) :
    (subtractOne W K (.ofNat slots.last) (.of slots cell.row) (.of slots cell.column)
      (.of slots cell.diagonal) (.of slots cell.antidiagonal) a b ab c ac bc d ad bd cd q).value
      (slots.point z) + gain white black z cell ≤ q.value (slots.point z) := by
  have best := le_maximum (cell := cell) agrees hw hk
    (represents (labels.isFree cell.row) a) (represents (labels.isFree cell.column) b)
    (represents (labels.isFree cell.row && labels.isFree cell.column) ab)
    (represents (labels.isFree cell.diagonal) c)
    (represents (labels.isFree cell.row && labels.isFree cell.diagonal) ac)
    (represents (labels.isFree cell.column && labels.isFree cell.diagonal) bc)
    (represents (labels.isFree cell.antidiagonal) d)
    (represents (labels.isFree cell.row && labels.isFree cell.antidiagonal) ad)
    (represents (labels.isFree cell.column && labels.isFree cell.antidiagonal) bd)
    (represents (labels.isFree cell.diagonal && labels.isFree cell.antidiagonal) cd)
  simp only [subtractOne, Line.of, both_eq, Labels.admits, Colour.other,
    value_single, value_pair, slots.point_last,
    Quadratic.value_add (Nat.lt_succ_self slots.last) (Nat.lt_succ_self _)] at best ⊢
  omega

/-- One of the leaf's numbers, from its low and its high byte. -/
@[inline] def numberAt (low high : ByteArray) (place : USize) : Int16 :=
  if h : place < .ofNat low.size ∧ place < .ofNat high.size then
    have inside {size} (h : place < .ofNat size) : place.toNat < size :=
      Nat.lt_of_lt_of_le (USize.lt_iff_toNat_lt.1 h) (Nat.mod_le ..)
    let code := (low.uget place (inside h.1)).toUInt16 |||
      (high.uget place (inside h.2)).toUInt16 <<< 8
    (code >>> 1 ^^^ -(code &&& 1)).toInt16
  else 0

/-- How many numbers a square has for so many free lines. -/
@[inline] def triangle (free : USize) : USize := free * (free + 1) / 2

/-- Subtracts the squares from `i` on, whose numbers must be all those from `place` on. -/
def subtract {n} (last : UInt32) (lines : @& Array Line) (white black : Int64)
    (low high : @& ByteArray) (cells : @& Array Cell) (i : Nat) (place : USize) (q : Quadratic n) :
    Option (Quadratic n) :=
  if more : i < cells.size then
    let cell := cells[i]
    if h : cell.row < lines.size ∧ cell.column < lines.size ∧ cell.diagonal < lines.size ∧
        cell.antidiagonal < lines.size then
      let (s, t) := (lines[cell.row], lines[cell.column])
      let (u, v) := (lines[cell.diagonal], lines[cell.antidiagonal])
      -- A free line has a number of its own, and then one for each free line before it.
      let one := s.isFree.toUSize
      let two := one + t.isFree.toUSize
      let three := two + u.isFree.toUSize
      let four := three + v.isFree.toUSize
      let (b, c, d) := (place + one, place + triangle two, place + triangle three)
      subtract last lines white black low high cells (i + 1) (place + triangle four) <|
        subtractOne white black last s t u v (numberAt low high place)
          (numberAt low high b) (numberAt low high (b + 1))
          (numberAt low high c) (numberAt low high (c + 1)) (numberAt low high (c + 1 + one))
          (numberAt low high d) (numberAt low high (d + 1)) (numberAt low high (d + 1 + one))
          (numberAt low high (d + 1 + two)) q
    else none
  else if place.toNat = low.size then some q else none

theorem sum_gain (white black : Int) (z : Labelling) (cells : List Cell) :
    (cells.map (gain white black z)).sum =
      white * army ⟨cells⟩ z .white + black * army ⟨cells⟩ z .black := by
  induction cells with
  | nil => simp [army]
  | cons cell cells ih =>
    simp only [List.map_cons, List.sum_cons, ih, army, gain, List.countP_cons, Int.natCast_add,
      Int.mul_add]
    split <;> split <;> simp <;> omega

theorem value_subtract {slots : Slots labels} {W K white black low high cells i place count z}
    {q q' : Quadratic (slots.last + 1)}
    (h : subtract (.ofNat slots.last) ((Array.range count).map (.of slots)) W K low high cells i
      place q = some q')
    (agrees : Agrees z labels) (hw : Represents W white (2 ^ 15))
    (hk : Represents K black (2 ^ 15)) :
    q'.value (slots.point z) + ((cells.toList.drop i).map (gain white black z)).sum ≤
      q.value (slots.point z) := by
  induction left : cells.size - i generalizing i place q with
  | zero =>
    rw [subtract, dif_neg (by omega)] at h
    split at h <;> cases h
    simp [List.drop_of_length_le (l := cells.toList) (i := i) (by simp; omega)]
  | succ _ ih =>
    rw [subtract, dif_pos (by omega)] at h
    simp only [Array.getElem_map, Array.getElem_range] at h
    split at h <;> try contradiction
    rw [List.drop_eq_getElem_cons (by simp; omega), List.map_cons, List.sum_cons, ← Int.add_assoc,
      Int.add_right_comm]
    exact Int.le_trans (Int.add_le_add_right (ih h (by omega)) _) (value_subtractOne agrees hw hk)

end Queenside.Squares
