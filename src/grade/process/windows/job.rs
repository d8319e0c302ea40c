//! A job object: it holds a program and all that it starts, measures them, and ends them.

#![expect(unsafe_code)]

use std::ffi::c_void;
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::Child;
use std::ptr;
use std::time::Duration;

use windows_sys::Win32::System::Diagnostics::Debug as errors;
use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading as threads;

use crate::grade::process::limits::{Limits, PROCESS_LIMIT, Usage};

/// The job's own limits are this many times a run's. At them Windows only refuses a request, so
/// the meter, which can name the fault, must get there first.
const HEADROOM: usize = 2;
const MOST_MEMBERS: usize = HEADROOM * PROCESS_LIMIT;
/// How long a process may take to go, once it has been ended.
const LAST_MOMENTS: Duration = Duration::from_secs(5);

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library does not hand out the thread that `ResumeThread` would need.
    fn NtResumeProcess(process: *mut c_void) -> i32;
}

/// Its processes end when it is closed, even if that is because this process was killed.
pub(super) struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the list.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_MEMBERS],
}

impl Job {
    pub fn new(limits: Limits) -> io::Result<Self> {
        let mut settings = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
            JobMemoryLimit: HEADROOM.saturating_mul(limits.memory.try_into().unwrap_or(usize::MAX)),
            ..Default::default()
        };
        settings.BasicLimitInformation.ActiveProcessLimit = MOST_MEMBERS as u32;
        settings.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_JOB_MEMORY
            | jobs::JOB_OBJECT_LIMIT_ACTIVE_PROCESS
            | jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the new handle has no other owner, and `settings` is of the kind and size given.
        unsafe {
            // Children inherit this, so a crash or a missing DLL opens no window that waits.
            errors::SetErrorMode(errors::SEM_FAILCRITICALERRORS | errors::SEM_NOGPFAULTERRORBOX);
            let job = Self(owned(jobs::CreateJobObjectW(ptr::null(), ptr::null()))?);
            checked(jobs::SetInformationJobObject(
                job.0.as_raw_handle(),
                jobs::JobObjectExtendedLimitInformation,
                (&raw const settings).cast(),
                size_of_val(&settings) as u32,
            ))?;
            Ok(job)
        }
    }

    /// Takes in a process that was started suspended, and lets it run.
    pub fn adopt(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        unsafe {
            checked(jobs::AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()))?;
            match NtResumeProcess(child.as_raw_handle()) {
                0.. => Ok(()),
                _ => Err(io::ErrorKind::Other.into()),
            }
        }
    }

    pub fn usage(&self) -> Usage {
        let mut usage = Usage::default();
        for process in self.members() {
            let (process, mut memory) =
                (process.as_raw_handle(), PROCESS_MEMORY_COUNTERS::default());
            let [mut start, mut end, mut kernel, mut user] = Default::default();
            // SAFETY: the handle is open, and `memory` has that size. A failure leaves zeros.
            unsafe {
                GetProcessMemoryInfo(
                    process,
                    &mut memory,
                    size_of::<PROCESS_MEMORY_COUNTERS>() as u32,
                );
                threads::GetProcessTimes(process, &mut start, &mut end, &mut kernel, &mut user);
            }
            let ticks = [kernel, user]
                .map(|time| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime));
            usage.processes += 1;
            usage.memory += memory.PagefileUsage as u64;
            usage.processor_time += Duration::from_nanos(100 * (ticks[0] + ticks[1]));
        }
        usage
    }

    fn members(&self) -> Vec<OwnedHandle> {
        let mut members = Members { assigned: 0, listed: 0, ids: [0; MOST_MEMBERS] };
        let access = threads::PROCESS_QUERY_LIMITED_INFORMATION | threads::PROCESS_SYNCHRONIZE;
        // SAFETY: `members` is of the kind and size given, and each new handle has no other owner.
        unsafe {
            // If there are more than fit, this fails, but still fills the list.
            jobs::QueryInformationJobObject(
                self.0.as_raw_handle(),
                jobs::JobObjectBasicProcessIdList,
                (&raw mut members).cast(),
                size_of_val(&members) as u32,
                ptr::null_mut(),
            );
            let ids = members.ids.iter().take(members.listed as usize);
            ids.flat_map(|&id| owned(threads::OpenProcess(access, 0, id as u32))).collect()
        }
    }
}

impl Drop for Job {
    /// A file cannot be removed while a process has it open, so this waits until all have gone.
    fn drop(&mut self) {
        let members = self.members();
        // SAFETY: the handles are open.
        unsafe { jobs::TerminateJobObject(self.0.as_raw_handle(), 1) };
        for process in members {
            has_ended(&process, LAST_MOMENTS);
        }
    }
}

/// Waits up to `patience` for a process to end.
pub(super) fn has_ended(process: &impl AsRawHandle, patience: Duration) -> bool {
    // SAFETY: the handle is open.
    unsafe {
        threads::WaitForSingleObject(process.as_raw_handle(), patience.as_millis() as u32) == 0
    }
}

/// # Safety
/// The handle must be null, or open and with no other owner.
unsafe fn owned(handle: *mut c_void) -> io::Result<OwnedHandle> {
    unsafe { HandleOrNull::from_raw_handle(handle) }
        .try_into()
        .map_err(|_| io::Error::last_os_error())
}

fn checked(success: i32) -> io::Result<()> {
    if success == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
