#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

#include "wend/core/detail/memory.h"
#include "wend/core/jobs.h"

namespace wend {
namespace {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
// No thread can be started, so the caller runs every job.
constexpr unsigned kMaxThreads = 1;
#else
constexpr unsigned kMaxThreads = 256;
#endif

class ThreadPool final : public IJobRunner, public detail::HookAllocated {
public:
    explicit ThreadPool(unsigned threads) {
        for (unsigned worker = 1; worker < threads; ++worker) {
            threads_.emplace_back([this, worker] { Serve(worker); });
        }
    }

    ~ThreadPool() override {
        {
            const std::scoped_lock lock(mutex_);
            stopping_ = true;
        }
        wake_.notify_all();
        for (std::thread& thread : threads_) thread.join();
    }

    [[nodiscard]] unsigned GetWorkerCount() const override {
        return static_cast<unsigned>(threads_.size()) + 1;
    }

    void Run(std::size_t count, Job job) override {
        {
            const std::scoped_lock lock(mutex_);
            job_ = &job;
            count_ = count;
            next_ = 0;
            ++batch_;
        }
        wake_.notify_all();
        Drain(job, count, 0);

        // Workers that have not joined by now find the batch closed, so nobody waits for a sleeper.
        std::unique_lock lock(mutex_);
        job_ = nullptr;
        idle_.wait(lock, [this] { return busy_ == 0; });
    }

private:
    /// A job that threw could not leave the others running on what it unwinds, so it ends the program.
    void Drain(Job job, std::size_t count, unsigned worker) noexcept {
        for (std::size_t index = next_++; index < count; index = next_++) job(index, worker);
    }

    void Serve(unsigned worker) {
        std::uint64_t served = 0;
        std::unique_lock lock(mutex_);
        while (true) {
            wake_.wait(lock, [&] { return stopping_ || (job_ != nullptr && batch_ != served); });
            if (stopping_) return;
            served = batch_;
            const Job job = *job_;
            const std::size_t count = count_;
            ++busy_;
            lock.unlock();
            Drain(job, count, worker);
            lock.lock();
            if (--busy_ == 0) idle_.notify_one();
        }
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    std::condition_variable idle_;
    const Job* job_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::uint64_t batch_ = 0;
    unsigned busy_ = 0;
    bool stopping_ = false;
    detail::Vector<std::thread> threads_;
};

}  // namespace

std::unique_ptr<IJobRunner> MakeThreadPool(unsigned threads) {
    if (threads == 0) threads = std::thread::hardware_concurrency();
    return std::make_unique<ThreadPool>(std::clamp(threads, 1U, kMaxThreads));
}

}  // namespace wend
