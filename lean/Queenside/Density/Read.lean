import Queenside.Density.Theorem
import Queenside.Density.Tree

/-! Reads the records of a proof by tiles, from `weights` to `done`. -/

namespace Queenside.Density

private def integer (word : String) : Except Fault Int :=
  match word.toList with
  | '-' :: digits => return -(← number (.ofList digits) : Nat)
  | _ => return (← number word : Nat)

private def tiling (side : Nat) : List String → Except Fault { t : Tiling // t.side = side }
  | "weights" :: words => do
    let weights ← words.mapM number
    let straights := (side + 1) / 2
    let _ ← require (weights.length = straights + (side - 1))
      s!"a tile of side {side} has {straights + (side - 1)} weights"
    let _ ← require (∀ weight ∈ weights, weight ≤ 1023) "a tile's weight is above 1023"
    let t : Tiling := ⟨side, (weights.take straights).toArray, (weights.drop straights).toArray⟩
    let _ ← require (0 < t.reach .row ∧ 0 < t.reach .diagonal) "a statistic has no weight"
    return ⟨t, rfl⟩
  | _ => throw (.invalid "a proof by tiles must begin with its weights")

private def inequality : List String → Except Fault Inequality
  | ["inequality", weight, f, g, h, ss, sd, dd] => do
    let weight ← number weight
    let _ ← require (weight ≤ 2 ^ 14) "an inequality's weight is above 2^14"
    return ⟨weight, 2 ^ 14 - weight, ← integer f, ← integer g, ← integer h, ← integer ss,
      ← integer sd, ← integer dd⟩
  | _ => throw (.invalid "a line of a proof by tiles is neither an inequality nor `done`")

/-- Reads inequalities with their trees up to `done`. The words are those of the first line. -/
private def inequalities (t : Tiling) (words : List String) : Program (List (Proved t)) :=
  Program.loop (([] : List (Proved t)), words) fun (proved, words) => do
    if words = ["done"] then return .inr proved
    let _ ← require (proved.length < 64) "a proof by tiles has more than 64 inequalities"
    let (next, words) ← prove t (← inequality words)
    return .inl (proved ++ [next], words)

/-- Checks the proof that follows `claim density WHITE BLACK WHOLE by tile TILE`. -/
def check (tile white black whole : Nat) :
    Program (PLift (Claim.density tile white black whole).Holds) := do
  let _ ← require (2 ≤ tile ∧ tile ≤ 64) "a tile's side must be from 2 to 64"
  let ⟨limits⟩ ← require (0 < whole ∧ whole < 2 ^ 32 ∧ white < 2 ^ 32 ∧ black < 2 ^ 32)
    "the numbers of a share must be below 2^32, and its whole positive"
  let ⟨t, side⟩ ← tiling tile (← Program.words)
  let proved ← inequalities t (← Program.words)
  let ⟨covered⟩ ← require (covers ⟨white, black, whole⟩ proved)
    "the inequalities do not cover all the values of the statistics"
  return ⟨side ▸ density_of_covers covered limits.1⟩

/-- Checks the proof that follows `refute armies N WHITE BLACK by tile TILE`. -/
def refute (n w b tile : Nat) : Program (PLift (¬ Fits (.square n) w b)) := do
  let ⟨limits⟩ ← require (0 < tile ∧ 1 ≤ n ∧ n ≤ 1000)
    "tiles must have a side, and the board's must be from 1 to 1000"
  let ⟨holds⟩ ← check tile w b ((multiple tile n * tile) ^ 2)
  return ⟨not_fits holds limits.1⟩

end Queenside.Density
