macro_rules! knobs { ($($k:ident = $v:expr),* $(,)?) => {
pub struct T { $(pub $k: f32),* }
static TT: std::sync::LazyLock<T> = std::sync::LazyLock::new(|| T { $($k: std::env::var(stringify!($k)).map_or($v, |s| s.parse().unwrap())),* });
}}
knobs!(
    rho = 0.14,
    pa = 1.5,
    pb = 0.04,
    pbe = 0.0,
    pc = 0.3,
    py = 1.0,
    p0 = 0.7,
    al = 1.0,
    ale = 0.0,
    ald = 1.0,
    als = 0.5,
    mom = 0.5,
    noise = 0.7,
    nr = 4.0,
    fr = 0.9,
    sh0 = 0.0,
    shy = 0.0,
    ema = 0.11,
    emc = 1.9,
    ls = 0.15,
    la = 0.5,
    th = -0.15,
    ts = 0.0016,
    mins = 5.0,
    tev = 5.0,
    maxs = 200.0,
    cold = 100.0,
    corr = 1.0,
    msl = 0.02,
    gp = 0.6,
    rings = 2.0,
    dw = 1.0,
    pw = 1.0,
    rank = 2.0,
    trace = 0.0,
    ord = 1.0,
    yb = 0.3,
    hi = 100.0,
    grow = 1.0,
    inj = 0.0,
    inf = 1.0
);
#[inline(always)]
pub fn t() -> &'static T {
    &TT
}
pub static STEPS: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
pub static CHOL: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
