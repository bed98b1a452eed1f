fn main() -> std::process::ExitCode {
    queenside::run(std::env::args_os())
}
