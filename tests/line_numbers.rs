//! The listings' line numbers, against the line tables of Hadoop 3.5.0's classes.

use splitscope::view::listing::{self, Listing};

const TABLES: &str = include_str!("line-tables.txt");

/// The lines of the method that hold code.
fn table(listing: &Listing) -> Option<Vec<u32>> {
    let source = TABLES.lines().skip_while(|line| line.strip_prefix("== ") != Some(listing.path));
    let methods = source.skip(1).take_while(|line| !line.starts_with("== "));
    // An inner class may go without its outer class's name.
    let (short, long) = (listing.method, listing.file_name().replace("java", listing.method));
    let mut methods = methods.filter_map(|line| line.split_once(' '));
    let (_, lines) = methods.find(|&(method, _)| method == short || method == long)?;
    Some(lines.split(' ').map(|number| number.parse().unwrap()).collect())
}

#[test]
fn every_line_number_is_one_of_its_method() {
    let (mut checked, mut faults) = (0, Vec::new());
    for listing in listing::all() {
        let method = listing.method;
        let numbers: Vec<u32> = listing.lines.iter().filter_map(|line| line.number).collect();
        if !listing.is_hadoops() {
            assert!(numbers.is_empty(), "{method} is not Hadoop's, and has no line numbers");
            continue;
        }
        let table = table(listing).unwrap_or_else(|| {
            panic!("{} has no {method}. If it is new here: ./dev conform line-tables", listing.path)
        });
        assert!(!numbers.is_empty(), "{method} has no line number");
        for number in numbers.iter().filter(|number| !table.contains(number)) {
            faults.push(format!("{method} has no code on line {number}, only on {table:?}"));
        }
        checked += numbers.len();
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(checked > 300, "only {checked} line numbers");
}
