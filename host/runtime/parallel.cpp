#include "runtime/parallel.hpp"

#include <algorithm>
#include <exception>
#include <map>
#include <mutex>
#include <thread>

#include "runtime/backend.hpp"

namespace jali {

void for_each_index(std::size_t count, std::size_t threads,
                    const std::function<void(std::size_t index, std::size_t thread)>& work,
                    const Progress& progress) {
  std::mutex mutex;
  std::size_t next = 0;
  std::size_t done = 0;
  std::map<std::size_t, std::exception_ptr> errors;
  const auto serve = [&](std::size_t thread) {
    std::unique_lock lock(mutex);
    while (next < count && errors.empty()) {
      if (progress) progress(done, count);
      const std::size_t index = next++;
      lock.unlock();
      std::exception_ptr error;
      try {
        work(index, thread);
      } catch (...) {
        error = std::current_exception();
      }
      lock.lock();
      if (error) errors[index] = error;
      ++done;
    }
  };
  {
    std::vector<std::jthread> others;
    for (std::size_t thread = 1; thread < std::min(threads, count); ++thread) {
      others.emplace_back(serve, thread);
    }
    serve(0);
  }
  if (progress) progress(count, count);
  if (!errors.empty()) std::rethrow_exception(errors.begin()->second);
}

std::vector<Runner> make_runners(const CoreChoice& choice, std::size_t count) {
  if (choice.backend == Backend::Uio && count > 1) {
    throw UsageError("a real core does one job at a time");
  }
  std::vector<Runner> runners;
  runners.reserve(count);
  while (runners.size() < count) runners.emplace_back(make_board(choice));
  return runners;
}

}  // namespace jali
