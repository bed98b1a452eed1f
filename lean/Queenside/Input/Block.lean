import Queenside.Bound.Leaf
import Queenside.Tree.Cube

/-! Reads the leaves of a block. A leaf is checked as it was read, so this needs no proof. -/

namespace Queenside

inductive Reason where
  | cramped
  /-- `affine` is empty, except on a torus. -/
  | mirror (symmetry step : Nat) (affine : List Nat)
  | bound (bound : Bound)

structure Leaf where
  cube : Cube
  reason : Reason

/-- A line of text for each leaf, and the low and high bytes of the squares' numbers. -/
structure Block where
  text : ByteArray
  low : ByteArray
  high : ByteArray

namespace Block

/-- Reads from a place in the text. -/
private abbrev Parser := ReaderT ByteArray (EStateM Unit Nat)

@[inline] private def byteAt (text : ByteArray) (place : Nat) : UInt8 :=
  if h : place < text.size then text[place] else 0

/-- Takes this letter if it is next. -/
@[inline] private def letter (wanted : Char) : Parser Bool := fun text place =>
  if byteAt text place = wanted.toUInt8 then .ok true (place + 1) else .ok false place

@[inline] private def expect (wanted : Char) : Parser Unit := do
  unless ← letter wanted do throw ()

private def keyword (wanted : String) : Parser Bool := fun text place =>
  let last := place + wanted.utf8ByteSize
  if text.extract place last == wanted.toUTF8 then .ok true last else .ok false place

private def digits (text : @& ByteArray) (place value : Nat) : Nat → EStateM.Result Unit Nat Nat
  | 0 => .error () place
  | room + 1 =>
    let digit := byteAt text place - '0'.toUInt8
    if digit < 10 then digits text (place + 1) (10 * value + digit.toNat) room else .ok value place

@[inline] private def natural : Parser Nat := fun text place =>
  if byteAt text place - '0'.toUInt8 < 10 then digits text place 0 21 else .error () place

@[inline] private def integer : Parser Int := do
  if ← letter '-' then return -(← natural : Nat) else return (← natural : Nat)

/-- Any number of items, each after a separator. -/
@[inline] private def each {α} (separator : Char) (item : Parser α) : Parser (Array α) := do
  let mut items := #[]
  for _ in [:(← read).size] do
    unless ← letter separator do break
    items := items.push (← item)
  return items

/-- The steps on the lines of the largest tree. Cubes share them, to save memory. -/
private def sharedSteps : Array Step := (Array.range (4 * 6 * 64)).map fun index =>
  ⟨index / 4, if index / 2 % 2 = 1 then .white else .black, index % 2 = 1⟩

@[inline] private def step (line : Nat) (isWhite second : Bool) : Step :=
  let index := 4 * line + 2 * isWhite.toNat + second.toNat
  if h : index < sharedSteps.size then sharedSteps[index]
  else ⟨line, if isWhite then .white else .black, second⟩

/-- The words before the colon. -/
private def cube : Parser Cube := do
  let counts := (← natural) :: (← each ',' natural).toList
  let mut steps := []
  for _ in [:(← read).size] do
    expect ' '
    if ← letter ':' then break
    let isWhite ← letter 'w'
    unless isWhite do expect 'b'
    steps := step (← natural) isWhite (← letter '\'') :: steps
  return ⟨counts, steps⟩

/-- A cube alone, as it is written before a leaf's colon. -/
def readCube (text : String) : Option Cube :=
  let bytes := (text ++ " :").toUTF8
  match cube bytes 0 with
  | .ok cube place => if place = bytes.size then some cube else none
  | .error .. => none

/-- The words after the colon. Earlier leaves have taken `used` of the block's numbers. -/
private def reason (block : Block) (used : Nat) : Parser Reason := do
  if ← keyword " cramped" then return .cramped
  if ← keyword " mirror " then
    return .mirror (← natural <* expect ' ') (← natural) (← each ' ' natural).toList
  unless ← keyword " bound " do throw ()
  let count ← natural <* expect ' '
  if block.low.size < used + count then throw ()
  return .bound ⟨← integer, ← each ' ' integer,
    block.low.extract used (used + count), block.high.extract used (used + count)⟩

private def leaf (block : Block) (used : Nat) : Parser Leaf := do
  return ⟨← cube, ← reason block used <* expect '\n'⟩

/-- The cubes of the block's leaves, if `close` closes them all. -/
def check {Solution : List Nat → Labelling → Prop} (block : Block)
    (close : (leaf : Leaf) →
      Except Fault (PLift (Closed (Solution leaf.cube.counts) leaf.cube.steps))) :
    Except Fault (Array (ClosedCube Solution)) := do
  let mut cubes := #[]
  let mut place := 0
  let mut used := 0
  for _ in [:block.text.size] do
    let .ok leaf next := block.leaf used block.text place
      | throw (.invalid "a leaf's line is malformed")
    cubes := cubes.push ⟨leaf.cube, (← close leaf).down⟩
    place := next
    if let .bound bound := leaf.reason then used := used + bound.low.size
    if place = block.text.size then break
  let _ ← require (used = block.low.size) "a block has numbers that belong to no leaf"
  return cubes

end Block

end Queenside
