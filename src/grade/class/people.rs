//! Whom a correction is about. In a group assignment that is a group, and never one of its members.

use std::collections::HashMap;

use super::names;
use super::register::Register;
use super::roster::{Key, Student, key};
use super::worksheet::{Row, Worksheet};
use crate::grade::Problem;

/// A student or a group that can have a mark.
pub(super) struct Person {
    id: Option<String>,
    /// Every spelling of the name. The first is the one in the register.
    names: Vec<String>,
}

pub(super) struct People<'a> {
    people: Vec<Person>,
    /// The worksheet's rows, if the assignment is for groups.
    members: &'a [Row],
}

impl Person {
    pub fn key(&self) -> Key {
        key(&self.names[0], self.id.as_deref())
    }

    /// As the worksheet spells it, if it does.
    pub fn name(&self) -> String {
        self.names[self.names.len() - 1].clone()
    }

    fn is_called(&self, name: &str, agree: fn(&str, &str) -> bool) -> bool {
        self.names.iter().any(|own| agree(own, name))
    }
}

impl<'a> People<'a> {
    /// Everybody in the register, among the new submissions, or only in the worksheet.
    pub fn new(students: &[Student], register: &Register, sheet: Option<&'a Worksheet>) -> Self {
        let known = register.students.iter().map(|entry| (&*entry.name, entry.id.as_deref()));
        let all = known.chain(students.iter().map(|one| (&*one.name, one.id.as_deref())));
        let submitters: HashMap<Key, _> =
            all.map(|(name, id)| (key(name, id), (name, id))).collect();
        let person = |(name, id): (&str, Option<&str>)| Person {
            id: id.map(String::from),
            names: vec![name.to_owned()],
        };
        let mut people: HashMap<_, _> =
            submitters.iter().map(|(key, &who)| (key.clone(), person(who))).collect();
        if let Some(sheet) = sheet {
            let owners = sheet.owners(&submitters.into_values().collect::<Vec<_>>());
            for (row, owner) in sheet.rows.iter().zip(owners) {
                if let Some(person) = owner.and_then(|owner| people.get_mut(&owner)) {
                    person.names.push(row.submitter().to_owned());
                } else if let Some((name, id)) = row.absentee() {
                    people.entry(key(name, id)).or_insert(person((name, id)));
                }
            }
        }
        let members = sheet.filter(|sheet| sheet.has_groups()).map_or(&[][..], |sheet| &sheet.rows);
        Self { people: people.into_values().collect(), members }
    }

    /// Whom the two cells of a correction stand for.
    pub fn find(&self, id: &str, name: &str) -> Result<&Person, Problem> {
        if id.is_empty() {
            return self.by_name(name);
        }
        match names::participant_number(id) {
            Some(number) => self.participant(&number, name),
            None if id.bytes().all(|byte| byte.is_ascii_digit()) => self.by_number(id, name),
            // The 3 of «Gruppo 3» need not be its number.
            None if name.is_empty() => self.by_name(id),
            None => Err(Problem::NoSuchStudent(id.to_owned())),
        }
    }

    fn called(&self, name: &str, agree: fn(&str, &str) -> bool) -> Vec<&Person> {
        self.people.iter().filter(|person| person.is_called(name, agree)).collect()
    }

    fn by_name(&self, name: &str) -> Result<&Person, Problem> {
        if name.is_empty() {
            return Err(Problem::NobodyNamed);
        }
        let mut named = self.called(name, |own, name| own == name);
        // Entries of a plain folder may differ only in their signs; people are namesakes all the same.
        if named.iter().all(|person| person.id.is_some()) {
            named = self.called(name, names::are_same);
        }
        match (&named[..], names::participant_number(name)) {
            ([person], _) => Ok(person),
            ([], Some(number)) => self.participant(&number, ""),
            ([], None) => {
                self.refuse_members(|row| names::are_same(&row.name, name))?;
                Err(Problem::NoSuchStudent(name.to_owned()))
            }
            _ => Err(Problem::Namesakes(name.to_owned())),
        }
    }

    /// By a number that is known to be a participant's.
    fn participant(&self, number: &str, name: &str) -> Result<&Person, Problem> {
        self.refuse_members(|row| row.id == number)?;
        let person = self.by_number(number, name)?;
        // Without a worksheet, only its name gives a group away.
        if !self.members.is_empty() || names::is_a_groups(&person.name()) {
            return Err(Problem::NotAParticipant { id: number.to_owned(), group: person.name() });
        }
        Ok(person)
    }

    fn by_number(&self, number: &str, name: &str) -> Result<&Person, Problem> {
        let person = self.people.iter().find(|person| person.id.as_deref() == Some(number));
        if let Some(person) = person.filter(|person| person.is_called(name, names::are_same)) {
            return Ok(person);
        }
        self.refuse_members(|row| names::are_same(&row.name, name))?;
        let Some(person) = person else {
            self.refuse_members(|row| row.id == number)?;
            return Err(Problem::NoSuchStudent(number.to_owned()));
        };
        // Groups and participants are numbered apart, so one number can be both.
        if let Some(row) = self.members.iter().find(|row| row.id == number && name.is_empty()) {
            let (id, group, member) = (number.to_owned(), person.name(), row.membership());
            return Err(Problem::GroupOrMember { id, group, member });
        }
        let agrees = match names::participant_number(name) {
            Some(other) if other == number => return self.participant(number, ""),
            Some(_) => false,
            // Most groups' names have a word in common.
            None if !self.members.is_empty() => name.is_empty(),
            None => {
                person.is_called(name, names::may_be_same)
                    && self.called(name, names::are_same).is_empty()
            }
        };
        agrees.then_some(person).ok_or_else(|| Problem::NameDisagrees {
            id: number.to_owned(),
            owner: person.name(),
            written: name.to_owned(),
        })
    }

    fn refuse_members(&self, is_meant: impl Fn(&Row) -> bool) -> Result<(), Problem> {
        let meant: Vec<_> =
            self.members.iter().filter(|row| is_meant(row)).map(Row::membership).collect();
        if meant.is_empty() { Ok(()) } else { Err(Problem::MemberOfAGroup(meant)) }
    }
}
