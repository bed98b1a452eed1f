import Queenside.Board.Straights

/-! The armies that are known to fit on a board, and those that are known not to. -/

namespace Queenside

abbrev Refuted (board : Board) := { sizes : Nat × Nat // ¬ Fits board sizes.1 sizes.2 }

structure Facts (board : Board) where
  area : Nat
  area_eq : area = board.squares.length
  /-- The given queens are at peace. -/
  possible : Fits board 0 0
  fitting : List (Fitting board)
  refuted : List (Refuted board)

namespace Facts

variable {board : Board} (facts : Facts board) {w b : Nat}

def fits (w b : Nat) : Bool := facts.fitting.any fun known => w ≤ known.1.1 ∧ b ≤ known.1.2

def refutes (w b : Nat) : Bool :=
  (facts.refuted.any fun known => known.1.1 ≤ w ∧ known.1.2 ≤ b) || !board.shape.hasRoom w b

/-- Keeps the armies, and the swapped ones if no queens are given. -/
def addFitting (known : Fitting board) : Facts board :=
  if facts.fits known.1.1 known.1.2 then facts
  else
    let swapped := if h : board.white = board.black then [⟨known.1.swap, known.2.swap h⟩] else []
    { facts with fitting := known :: swapped ++ facts.fitting }

def addRefuted (known : Refuted board) : Facts board :=
  let swapped :=
    if h : board.white = board.black then [⟨known.1.swap, fun fits => known.2 (fits.swap h)⟩]
    else []
  { facts with refuted := known :: swapped ++ facts.refuted }

/-- What holds without evidence: the given queens fit, or with none, one army on every square. -/
def start (board : Board) : Except Fault (Facts board) := do
  let queens := Std.HashMap.ofList
    (board.white.map (·, Colour.white) ++ board.black.map (·, Colour.black))
  let given ← board.checkPosition (queens[·]?)
  let facts : Facts board :=
    ⟨board.listSquares.length, by simp, given.2.mono (Nat.zero_le _) (Nat.zero_le _), [given], []⟩
  if h : board.white = [] ∧ board.black = [] then
    return facts.addFitting ⟨(facts.area, 0), facts.area_eq ▸ given.2.full h.2⟩
  return facts

variable {facts}

theorem fits_sound (h : facts.fits w b) : Fits board w b :=
  let ⟨known, _, within⟩ := List.any_eq_true.1 h
  known.2.mono (of_decide_eq_true within).1 (of_decide_eq_true within).2

theorem refutes_sound (h : facts.refutes w b) : ¬ Fits board w b := by
  intro fits
  simp only [refutes, fits.hasRoom, Bool.not_true, Bool.or_false, List.any_eq_true,
    decide_eq_true_eq] at h
  obtain ⟨known, _, within⟩ := h
  exact known.2 (fits.mono within.1 within.2)

end Facts

end Queenside
