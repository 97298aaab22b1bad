#include "cli/interruption.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <thread>

#include "core/files.h"

namespace wend::cli {

#if __has_include(<sys/wait.h>)

namespace {

// A thread of its own may take a lock, which a signal handler must not.
void AwaitSignal(sigset_t signals, detail::PartialFiles* partials) {
    int signal = 0;
    if (sigwait(&signals, &signal) != 0) return;
    // The lock is kept, so that no other file is begun.
    partials->lock.lock();
    for (const std::string& path : partials->paths) static_cast<void>(std::remove(path.c_str()));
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
    // It is never destroyed, since a signal may come while the program exits.
    auto* const partials = new detail::PartialFiles;
    detail::ListPartialFilesIn(*partials);
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &signals, &before);
    try {
        std::thread(AwaitSignal, signals, partials).detach();
    } catch (const std::system_error&) {
        // With no thread to spare, the command still runs and can still be stopped.
        pthread_sigmask(SIG_SETMASK, &before, nullptr);
    }
}

#else

// Without POSIX signals, a file that is open cannot be removed from under its writer.
void CleanUpWhenInterrupted() {}

#endif

}  // namespace wend::cli
