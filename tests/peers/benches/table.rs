use peers::race::Table;

fn main() {
    // Only the rows that make pools of their own use threads.
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let mut table = Table::default();
    for race in
        [peers::ticks::race, peers::lifetime::race, peers::collision::race, peers::builds::race]
    {
        race(&mut table);
    }
    table.print();
}
