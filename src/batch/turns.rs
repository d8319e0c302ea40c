//! Lets threads that work side by side act one at a time, in a set order.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// A value that is lent in turn to the holders of tickets 0, 1, 2 and so on.
pub(super) struct Turns<T> {
    state: Mutex<State<T>>,
    advanced: Condvar,
}

struct State<T> {
    /// Whose turn it is; `None` once the work is called off.
    ticket: Option<u64>,
    value: T,
}

impl<T> Turns<T> {
    pub fn new(value: T) -> Self {
        Self { state: Mutex::new(State { ticket: Some(0), value }), advanced: Condvar::new() }
    }

    /// Waits for the ticket's turn, and acts. Gives `None` if the work was called off.
    pub fn act<U>(&self, ticket: u64, action: impl FnOnce(&mut T) -> U) -> Option<U> {
        let must_wait = |state: &mut State<T>| state.ticket.is_some_and(|now| now != ticket);
        let mut state = self
            .advanced
            .wait_while(lock(&self.state), must_wait)
            .unwrap_or_else(PoisonError::into_inner);
        state.ticket.map(|_| action(&mut state.value))
    }

    /// Ends the current turn.
    pub fn advance(&self) {
        self.set(|ticket| ticket.map(|now| now + 1));
    }

    pub fn call_off(&self) {
        self.set(|_| None);
    }

    pub fn into_inner(self) -> T {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).value
    }

    fn set(&self, next: impl FnOnce(Option<u64>) -> Option<u64>) {
        let mut state = lock(&self.state);
        state.ticket = next(state.ticket);
        drop(state);
        self.advanced.notify_all();
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
