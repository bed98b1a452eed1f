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

/-- The coefficient of a term in minus the square's quadratic. -/
@[inline] def coefficient (present : Bool) (number : Int16) : Int64 :=
  0 - (if present then number else 0).toInt64

private theorem represents (present : Bool) (number : Int16) :
    Represents (coefficient present number) (coefficient present number).toInt (2 ^ 15) := by
  have h := (Represents.ofInt (x := 0) (l := 0) (by decide)).sub
    (.ofInt16 (if present then number else 0))
  exact ⟨rfl, h.1 ▸ h.2⟩

@[inline] def addTerm {n} (present : Bool) (i j : Nat) (number : Int16) (q : Quadratic n) :
    Quadratic n :=
  if present then q.add i j (coefficient true number).toInt else q

private theorem value_single {slots : Slots labels} {q : Quadratic (slots.last + 1)} {a number z} :
    (addTerm (labels.isFree a) (slots.slot a) slots.last number q).value (slots.point z) =
      q.value (slots.point z) + (coefficient (labels.isFree a) number).toInt * (z a).sign := by
  cases free : labels.isFree a
  · simp [addTerm, coefficient]
  · simp [addTerm, Quadratic.value_add (Nat.lt_succ_of_lt (slots.slot_lt free))
      (Nat.lt_succ_self _), slots.point_slot free]

private theorem value_pair {slots : Slots labels} {q : Quadratic (slots.last + 1)} {a b number z} :
    (addTerm (labels.isFree a && labels.isFree b) (slots.slot a) (slots.slot b) number q).value
      (slots.point z) = q.value (slots.point z) +
        (coefficient (labels.isFree a && labels.isFree b) number).toInt * (z a).sign *
          (z b).sign := by
  cases free : labels.isFree a && labels.isFree b
  · simp [addTerm, coefficient]
  · rw [Bool.and_eq_true] at free
    simp [addTerm, slots.point_slot free.1, slots.point_slot free.2, Quadratic.value_add
      (Nat.lt_succ_of_lt (slots.slot_lt free.1)) (Nat.lt_succ_of_lt (slots.slot_lt free.2))]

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

/-- Subtracts the maximum and the quadratic of one square. -/
@[inline] def subtractOne (slots : Slots labels) (white black : Int64) (cell : Cell)
    (a b ab c ac bc d ad bd cd : Int16) (q : Quadratic (slots.last + 1)) :
    Quadratic (slots.last + 1) :=
  let (fa, fb) := (labels.isFree cell.row, labels.isFree cell.column)
  let (fc, fd) := (labels.isFree cell.diagonal, labels.isFree cell.antidiagonal)
  let (sa, sb) := (slots.slot cell.row, slots.slot cell.column)
  let (sc, sd) := (slots.slot cell.diagonal, slots.slot cell.antidiagonal)
  let best := maximum (labels.admits cell .white) (labels.admits cell .black) white black
    (coefficient fa a) (coefficient fb b) (coefficient (fa && fb) ab)
    (coefficient fc c) (coefficient (fa && fc) ac) (coefficient (fb && fc) bc)
    (coefficient fd d) (coefficient (fa && fd) ad) (coefficient (fb && fd) bd)
    (coefficient (fc && fd) cd)
  q.add slots.last slots.last (-best.toInt)
    |> addTerm fa sa slots.last a
    |> addTerm fb sb slots.last b |> addTerm (fa && fb) sa sb ab
    |> addTerm fc sc slots.last c |> addTerm (fa && fc) sa sc ac |> addTerm (fb && fc) sb sc bc
    |> addTerm fd sd slots.last d |> addTerm (fa && fd) sa sd ad |> addTerm (fb && fd) sb sd bd
    |> addTerm (fc && fd) sc sd cd

private theorem value_subtractOne {slots : Slots labels} {W K white black cell q z}
    {a b ab c ac bc d ad bd cd} (agrees : Agrees z labels) (hw : Represents W white (2 ^ 15))
    (hk : Represents K black (2 ^ 15)) :
    (subtractOne slots W K cell a b ab c ac bc d ad bd cd q).value (slots.point z) +
      gain white black z cell ≤ q.value (slots.point z) := by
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
  simp only [subtractOne, value_single, value_pair, slots.point_last,
    Quadratic.value_add (Nat.lt_succ_self slots.last) (Nat.lt_succ_self _)] at best ⊢
  omega

@[inline] def numberAt (numbers : Array Int16) (place : USize) : Int16 :=
  if h : place < .ofNat numbers.size then
    numbers.uget place (Nat.lt_of_lt_of_le (USize.lt_iff_toNat_lt.1 h) (Nat.mod_le ..))
  else 0

/-- How many numbers a square has for so many free lines. -/
@[inline] def triangle (free : USize) : USize := free * (free + 1) / 2

/-- Subtracts the squares from `i` on, whose numbers start at `place`. Also says where they end. -/
def subtract (labels : @& Labels) (slots : @& Slots labels) (white black : Int64)
    (numbers : @& Array Int16) (cells : @& Array Cell) (i : Nat) (place : USize)
    (q : Quadratic (slots.last + 1)) : Quadratic (slots.last + 1) × USize :=
  if h : i < cells.size then
    let cell := cells[i]
    -- A free line has a number of its own, and then one for each free line before it.
    let one := (labels.isFree cell.row).toUSize
    let two := one + (labels.isFree cell.column).toUSize
    let three := two + (labels.isFree cell.diagonal).toUSize
    let four := three + (labels.isFree cell.antidiagonal).toUSize
    let (b, c, d) := (place + triangle one, place + triangle two, place + triangle three)
    subtract labels slots white black numbers cells (i + 1) (place + triangle four) <|
      subtractOne slots white black cell (numberAt numbers place)
        (numberAt numbers b) (numberAt numbers (b + 1))
        (numberAt numbers c) (numberAt numbers (c + 1)) (numberAt numbers (c + 1 + one))
        (numberAt numbers d) (numberAt numbers (d + 1)) (numberAt numbers (d + 1 + one))
        (numberAt numbers (d + 1 + two)) q
  else (q, place)

private theorem sum_gain (white black : Int) (z : Labelling) (cells : List Cell) :
    (cells.map (gain white black z)).sum =
      white * army ⟨cells⟩ z .white + black * army ⟨cells⟩ z .black := by
  induction cells with
  | nil => simp [army]
  | cons cell cells ih =>
    simp only [List.map_cons, List.sum_cons, ih, army, gain, List.countP_cons, Int.natCast_add,
      Int.mul_add]
    split <;> split <;> simp <;> omega

theorem value_subtract {slots : Slots labels} {W K white black numbers cells place q z}
    (agrees : Agrees z labels) (hw : Represents W white (2 ^ 15))
    (hk : Represents K black (2 ^ 15)) :
    (subtract labels slots W K numbers cells 0 place q).1.value (slots.point z) +
      (white * army cells z .white + black * army cells z .black) ≤ q.value (slots.point z) := by
  rw [← sum_gain white black z cells.toList, ← List.drop_zero (l := cells.toList)]
  generalize 0 = i
  fun_induction subtract labels slots W K numbers cells i place q with
  | case1 i _ _ more =>
    rename_i ih
    rw [List.drop_eq_getElem_cons more, List.map_cons, List.sum_cons, ← Int.add_assoc,
      Int.add_right_comm]
    exact Int.le_trans (Int.add_le_add_right ih _) (value_subtractOne agrees hw hk)
  | case2 i _ _ done => simp [List.drop_of_length_le (l := cells.toList) (Nat.le_of_not_lt done)]

end Queenside.Squares
