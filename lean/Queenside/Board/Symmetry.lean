import Queenside.Board.Lines
import Queenside.Tree.Mirror

/-! The symmetries that leaves name. The checker tests each before use, so none needs a proof. -/

namespace Queenside

/-- A line, by its family and its position in the family. -/
private inductive Line where
  | row (p : Nat)
  | column (p : Nat)
  | diagonal (p : Nat)
  | antidiagonal (p : Nat)

private def Shape.diagonals : Shape → Nat
  | rectangle rows columns => rows + columns - 1
  | torus n => n

/-- The symmetry that moves the lines in this way. -/
@[inline] private def Shape.moving (shape : Shape) (swapsColours : Bool) (move : Line → Line) :
    Symmetry :=
  let straights := shape.rows + shape.columns
  let images := (Array.range shape.lineCount).map fun line =>
    match move <|
      if line < shape.rows then .row line
      else if line < straights then .column (line - shape.rows)
      else if line < straights + shape.diagonals then .diagonal (line - straights)
      else .antidiagonal (line - straights - shape.diagonals)
    with
    | .row p => p % shape.rows
    | .column p => shape.rows + p % shape.columns
    | .diagonal p => straights + p % shape.diagonals
    | .antidiagonal p => straights + shape.diagonals + p % shape.diagonals
  ⟨(images.getD · 0), swapsColours⟩

private def Line.flipRows : Shape → Line → Line
  | shape, row p => row (shape.rows - 1 - p)
  | _, column p => column p
  | .rectangle .., diagonal p => antidiagonal p
  | .rectangle .., antidiagonal p => diagonal p
  | .torus n, diagonal p => antidiagonal ((p + n - 1) % n)
  | .torus n, antidiagonal p => diagonal ((p + 1) % n)

private def Line.flipColumns (shape : Shape) : Line → Line
  | row p => row p
  | column p => column (shape.columns - 1 - p)
  | diagonal p => antidiagonal (shape.diagonals - 1 - p)
  | antidiagonal p => diagonal (shape.diagonals - 1 - p)

private def Line.transpose : Shape → Line → Line
  | _, row p => column p
  | _, column p => row p
  | .rectangle rows columns, diagonal p => diagonal (rows + columns - 2 - p)
  | .torus n, diagonal p => diagonal (n - p)
  | _, antidiagonal p => antidiagonal p

private def Line.reflect (shape : Shape) (code : Nat) (line : Line) : Line :=
  let line := if code.testBit 0 then line.flipRows shape else line
  let line := if code.testBit 1 then line.flipColumns shape else line
  if code.testBit 2 then line.transpose shape else line

/-- The symmetry of `mirror code _`, and on a torus of `mirror code _ unit down right`. -/
def Shape.symmetry (shape : Shape) (code : Nat) (affine : List Nat := []) : Option Symmetry := do
  guard (code < 16 ∧ (code.testBit 2 → shape.rows = shape.columns))
  match shape, affine with
  | rectangle .., [] => shape.moving (code.testBit 3) (.reflect shape code)
  | torus n, [unit, down, right] =>
    guard (unit < n ∧ down < n ∧ right < n ∧ unit.gcd n = 1)
    shape.moving (code.testBit 3) fun line =>
      match line.reflect shape code with
      | .row p => .row (unit * p + down)
      | .column p => .column (unit * p + right)
      | .diagonal p => .diagonal (unit * p + right + n - down)
      | .antidiagonal p => .antidiagonal (unit * p + down + right)
  | _, _ => none

/-- Each given queen goes to a given queen. The proof needs less, but the format asks for this. -/
def Board.keepsQueens (board : Board) (g : Symmetry) : Bool :=
  let given | Colour.white => board.white | .black => board.black
  [Colour.white, .black].all fun colour => (given colour).all fun p =>
    (given (g.colour colour)).any fun q =>
      (board.shape.cell p).all fun line => g.line line ∈ (board.shape.cell q).lines

/-- A symmetry that takes the roots which `applies` picks to others, so that they need no tree. -/
structure Reduction where
  symmetry : Symmetry
  applies : List Nat → Bool

/-- The reductions of a board, in the order in which they are tried. -/
def Board.reductions (board : Board) (equalArmies : Bool) : List Reduction :=
  let shape := board.shape
  let noQueens := board.white = [] ∧ board.black = []
  let swap : List Reduction :=
    if equalArmies ∧ noQueens then
      [⟨shape.moving true id, fun counts => 2 * counts[0]! < shape.rows + shape.columns⟩]
    else []
  match shape with
  | .rectangle .. => swap
  | .torus n =>
    let offCentre (count : Nat) := (count - n : Int).natAbs
    -- (r, c) goes to (r + c, c - r), which exchanges the straights with the diagonals.
    let turn := shape.moving false fun
      | .row p => .diagonal (2 * (n - p))
      | .column p => .antidiagonal (2 * p)
      | .diagonal p => .column p
      | .antidiagonal p => .row p
    -- (r, c) goes to (r, c + 1), which exchanges the even diagonals with the odd ones.
    let shift := shape.moving false fun
      | .row p => .row p
      | .column p => .column (p + 1)
      | .diagonal p => .diagonal (p + 1)
      | .antidiagonal p => .antidiagonal (p + 1)
    if ¬ (noQueens ∧ board.holes = []) then swap
    else if n % 2 = 1 then ⟨turn, fun counts => offCentre counts[0]! < offCentre counts[1]!⟩ :: swap
    else swap ++ [⟨shift, fun counts => counts[1]! < counts[2]!⟩]

end Queenside
