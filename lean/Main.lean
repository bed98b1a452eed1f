import Queenside.Checker

/-! Runs the checker on standard input. The theorem does not cover this file. -/

open Queenside

/-- `Program.run`, with the stream's bytes for chunks. -/
def answer (stream : IO.FS.Stream) : Program (List Claim) → IO (Except Fault (List Claim))
  | .stop result => return result
  | .read count next => do answer stream (next (← stream.read count.toUSize))

def main (arguments : List String) : IO UInt32 := do
  if arguments ≠ [] then
    IO.eprintln "error: give the unpacked certificate on standard input, or use scripts/verify"
    return 2
  try
    match ← answer (← IO.getStdin) checker with
    | .ok claims =>
      for claim in claims do IO.println claim.wording
      (← IO.getStdout).flush
      return if claims.all Claim.isSettled then 0 else 3
    | .error (.invalid reason) => IO.println s!"invalid: {reason}"; return 1
    | .error (.unsupported reason) => IO.eprintln s!"error: {reason}"; return 2
  catch error => IO.eprintln s!"error: {error}"; return 2
