"""Signals, threads and the installed command."""

import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import queenside

# It takes days, so a test that ends has stopped it.
ENDLESS = ("armies", 40, 240, 240)


def test_progress_is_reported_and_its_exception_stops_the_search():
    reports = []

    def watch(progress):
        reports.append((progress, threading.current_thread()))
        if len(reports) == 2:
            raise LookupError

    with pytest.raises(LookupError):
        queenside.solve(*ENDLESS, threads=1, progress=watch)
    assert all(thread is threading.main_thread() for _, thread in reports)
    assert reports[0][0].seconds < reports[1][0].seconds


def test_a_time_limit_leaves_the_problem_open():
    answer = queenside.solve("peaceable", 40, time_limit=0.2, threads=1)
    assert (answer.status, answer.value) == ("open", None) and answer.lower < answer.upper


@pytest.mark.parametrize(
    "call",
    [f"solve(*{ENDLESS}, threads=1)", "terms('A250000', threads=1)", "check('-')"],
)
def test_ctrl_c_from_another_thread_ends_a_call(call):
    # The timer's thread can run only if the call has released the GIL.
    code = f"""
import signal, threading, queenside
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
try:
    queenside.{call}
except KeyboardInterrupt:
    print(queenside.solve("peaceable", 5).value)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as child:
        try:
            assert (child.wait(timeout=60), child.stdout.read()) == (0, b"4\n")
        finally:
            child.kill()


def test_the_command_keeps_its_exit_codes(program):
    def run(arguments, text=""):
        return subprocess.run([program, *arguments], input=text, capture_output=True, text=True)

    assert run(["--version"]).stdout.splitlines()[0] == f"queenside {queenside.__version__}"
    codes = [run(["check", "-"], text).returncode for text in ["W.\n..", "WB\n..", "W."]]
    assert codes == [0, 1, 2]
    assert run(["solve", "peaceable", "40", "--time-limit", "0"]).returncode == 3


def test_slurm_scripts_call_the_command_and_not_python(program):
    Path("jobs.toml").write_text('[[job]]\nproblem = "peaceable"\nn = 5\n')
    subprocess.run(
        [program, "batch", "slurm", "jobs.toml", "--out", "out", "--tasks", "2"], check=True
    )
    assert str(program) in Path("out/slurm/array.sh").read_text()


def test_ctrl_c_makes_the_command_report_what_it_has(program):
    arguments = [program, "solve", "peaceable", "5..40", "--json", "--threads", "1"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        output, errors = child.communicate(timeout=60)
    assert child.returncode == 3 and b'"open"' in output and b"Traceback" not in errors
