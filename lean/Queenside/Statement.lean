/-!
# What the checker's claims mean

This file is all the mathematics that a reader must agree with. It imports nothing.
-/

namespace Queenside

/-- A row and a column, both counted from 0. -/
abbrev Square := Nat × Nat

inductive Shape where
  | rectangle (rows columns : Nat)
  /-- The `n` x `n` board with its opposite edges joined. -/
  | torus (n : Nat)
  deriving DecidableEq

def Shape.rows : Shape → Nat
  | rectangle rows _ => rows
  | torus n => n

def Shape.columns : Shape → Nat
  | rectangle _ columns => columns
  | torus n => n

/-- The squares share a row, a column or a diagonal, so a square attacks itself.

Nothing blocks an attack. That changes no answer below: a line with both colours has two neighbours
of different colours, and a queen that blocks a line attacks the rest of it. -/
def Shape.attacks : Shape → Square → Square → Bool
  | rectangle _ _, (r, c), (r', c') => r = r' ∨ c = c' ∨ r + c' = r' + c ∨ r + c = r' + c'
  | torus n, (r, c), (r', c') =>
    r = r' ∨ c = c' ∨ (r + c') % n = (r' + c) % n ∨ (r + c) % n = (r' + c') % n

structure Board where
  shape : Shape
  /-- Squares that are no part of the board. Attacks pass over them. -/
  holes : List Square := []
  /-- Given queens, which must stay and which count towards their armies. -/
  white : List Square := []
  black : List Square := []
  deriving DecidableEq

/-- The ordinary `n` x `n` board. -/
def Board.square (n : Nat) : Board := { shape := .rectangle n n }

def Board.squares (board : Board) : List Square :=
  ((List.range board.shape.rows).flatMap fun r =>
    (List.range board.shape.columns).map fun c => (r, c)).filter (· ∉ board.holes)

/-- The queens stand on different squares of the board, and include the given ones. -/
def Board.IsArmy (board : Board) (given queens : List Square) : Prop :=
  queens.Nodup ∧ queens ⊆ board.squares ∧ given ⊆ queens

/-- At least `w` white and `b` black queens fit, with no attack or shared square across colours. -/
def Fits (board : Board) (w b : Nat) : Prop :=
  ∃ white black, board.IsArmy board.white white ∧ board.IsArmy board.black black ∧
    w ≤ white.length ∧ b ≤ black.length ∧ ∀ p ∈ white, ∀ q ∈ black, ¬ board.shape.attacks p q

/-- How many squares the queens attack or occupy. -/
def Board.attackedBy (board : Board) (queens : List Square) : Nat :=
  board.squares.countP fun square => queens.any fun queen => board.shape.attacks queen square

def IsGreatest (P : Nat → Prop) (x : Nat) : Prop := P x ∧ ∀ y, P y → y ≤ x

def IsLeast (P : Nat → Prop) (x : Nat) : Prop := P x ∧ ∀ y, P y → x ≤ y

inductive Problem where
  | armies (w b : Nat)
  | peaceable
  | aggressor
  | attacked (k : Nat)

/-- `x` is the answer to the problem on this board. -/
def Problem.HasAnswer (board : Board) (x : Nat) : Problem → Prop
  -- 1 stands for yes and 0 for no.
  | armies w b => (x = 1 ∧ Fits board w b) ∨ (x = 0 ∧ ¬ Fits board w b)
  -- A250000, and A279405 on the torus: the largest equal armies.
  | peaceable => IsGreatest (fun m => Fits board m m) x
  -- A308632: the largest army that faces one of those. For n = 1 and 2 the OEIS has 0 instead.
  | aggressor => ∃ m, IsGreatest (fun m => Fits board m m) m ∧ IsGreatest (Fits board m) x
  -- A274947, and A279406 on the torus: the fewest squares that `k` queens attack or occupy.
  | attacked k => IsLeast (fun count => ∃ queens, board.IsArmy board.white queens ∧
      queens.length = k ∧ board.attackedBy queens = count) x

inductive Claim where
  /-- The problem has an answer, from `lower` to `upper`. -/
  | between (board : Board) (problem : Problem) (lower upper : Nat)
  /-- On a square board of any size, white has less than `white / whole` of the squares or black has
  less than `black / whole`, if the side is rounded up to an odd multiple of `tile`. -/
  | density (tile white black whole : Nat)

def Claim.Holds : Claim → Prop
  | between board problem lower upper => ∃ x, problem.HasAnswer board x ∧ lower ≤ x ∧ x ≤ upper
  | density tile white black whole => ∀ n d w b, d % 2 = 1 → n ≤ d * tile → Fits (.square n) w b →
      w * whole < white * (d * tile) ^ 2 ∨ b * whole < black * (d * tile) ^ 2

end Queenside
