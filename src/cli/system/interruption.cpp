#include "cli/system/interruption.h"

#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>

#include "core/files.h"
#include "core/system/file_calls.h"
#include "core/system/windows_api.h"

namespace wend::cli {

namespace {

/// It is never destroyed, since an interruption may come while the program exits.
detail::PartialFiles& Partials() {
    static auto* const kPartials = new detail::PartialFiles;
    return *kPartials;
}

void DiscardPartials() {
    // The lock is kept, so that no other file is begun.
    Partials().lock.lock();
    for (const std::string& path : Partials().paths) detail::DiscardFile(path);
}

#ifdef _WIN32

// Windows calls it on a thread of its own.
BOOL WINAPI OnInterruption(DWORD /*event*/) {
    DiscardPartials();
    ExitProcess(CONTROL_C_EXIT);
}

}  // namespace

void CleanUpWhenInterrupted() {
    detail::ListPartialFilesIn(Partials());
    SetConsoleCtrlHandler(&OnInterruption, TRUE);
}

#else

// A thread of its own may take a lock, which a signal handler must not.
void AwaitSignal(sigset_t signals) {
    int signal = 0;
    if (sigwait(&signals, &signal) != 0) return;
    DiscardPartials();
    // A shell stops its loop only if the program has died of the signal.
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    static_cast<void>(std::raise(signal));
    // The first process of a container is deaf to it.
    std::_Exit(128 + signal);
}

}  // namespace

void CleanUpWhenInterrupted() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        // One that is ignored, as under nohup, stays so.
        struct sigaction action{};
        if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, signal);
    }
    detail::ListPartialFilesIn(Partials());
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &signals, &before);
    try {
        std::thread(AwaitSignal, signals).detach();
    } catch (const std::system_error&) {
        // With no thread to spare, the command still runs and can still be stopped.
        pthread_sigmask(SIG_SETMASK, &before, nullptr);
    }
}

#endif

}  // namespace wend::cli
