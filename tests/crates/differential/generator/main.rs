//! Writes each random body twice: as a sequence, and as a plain function whose waits do nothing.

mod body;

use std::fmt::Write;

const BODIES: u64 = 120;

fn main() {
    let (mut sequences, mut functions, mut table) = (String::new(), String::new(), String::new());
    for seed in 0..BODIES {
        let body = body::generate(seed);
        let rest = format!("mut a: u32, mut b: Token) -> Option<()> {body}");
        writeln!(sequences, "#[sequence] fn sequence_{seed}(this: &mut Live<Self>, {rest}")
            .unwrap();
        writeln!(functions, "fn plain_{seed}(this: &mut Runner, {rest}").unwrap();
        write!(table, "(Runner::sequence_{seed}, plain_{seed}),").unwrap();
    }
    let code = format!(
        "#[behavior] impl Runner {{\n{sequences}
            #[sequence] fn child(this: &mut Live<Self>, waits: u32) {{ for _ in 0..waits {{ wait!(0.0); }} }}
        }}
        macro_rules! wait {{ (Self::child($this:ident, $waits:expr)) => {{ _ = $waits }}; ($seconds:expr) => {{ () }} }}
        macro_rules! wait_for {{ (Ping) => {{ Ping(PING) }} }}
        macro_rules! wait_until {{ ($condition:expr) => {{ while !$condition {{}} }} }}
        {functions}
        pub const BODIES: &[(Sequence, Plain)] = &[{table}];"
    );
    std::fs::write(format!("{}/bodies.rs", std::env::var("OUT_DIR").unwrap()), code).unwrap();
    println!("cargo::rerun-if-changed=generator");
}
