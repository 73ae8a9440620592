//! What the real JDK and Hadoop have and our classes lack, so that valid Java is refused and not
//! called wrong. `./dev conform declarations` writes the two lists.

/// A package on each line, then its public classes, or `*` where they are not listed.
const CLASSES: &str = include_str!("real-classes.txt");
/// A class on each line, then the members of which it lacks at least one overload.
const LACKING: &str = include_str!("lacking-members.txt");

fn row(table: &'static str, key: &str) -> Option<impl Iterator<Item = &'static str> + use<>> {
    table
        .lines()
        .map(|line| line.split(' '))
        .find_map(|mut row| (row.next()? == key).then_some(row))
}

pub fn is_real_package(name: &str) -> bool {
    row(CLASSES, name).is_some()
}

/// A nested class may follow its outer class after `.` or `$`.
pub fn is_real_class(name: &str) -> bool {
    let name = name.replace('$', ".");
    let Some(dot) = name.find(char::is_uppercase).and_then(|at| at.checked_sub(1)) else {
        return false;
    };
    let Some((package, class)) = name.split_at_checked(dot) else { return false };
    let Some(class) = class.strip_prefix('.') else { return false };
    row(CLASSES, package).is_some_and(|mut all| all.any(|real| real == class || real == "*"))
}

/// Constructors are named `<init>`, and a supertype is written as `:Iterable`. Of the common
/// libraries, any member may be lacking.
pub fn lacks_member(class: &str, member: &str) -> bool {
    let others = ["org.apache.commons.", "org.apache.log4j.", "org.slf4j.", "com.google."];
    !member.starts_with(':') && others.iter().any(|prefix| class.starts_with(prefix))
        || row(LACKING, class).is_some_and(|mut all| all.any(|lacking| lacking == member))
}
