#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "support/scratch_folder.h"
#include "wend/io/import.h"
#include "wend/query/astar_query.h"

namespace wend::test {

/// The path of a file of the fuzzers' corpus, which serves as the samples for these tests too.
inline std::string SamplePath(const std::string& name) {
    return WEND_CORPUS_DIR "/" + name;
}

/// The value, or else a failed test and an empty one.
template <class T>
T ValueOf(Result<T> result) {
    EXPECT_TRUE(result) << result.GetError().message;
    return result ? *std::move(result) : T();
}

template <class T>
::testing::AssertionResult IsRefusedWith(const Result<T>& result, const std::string& words) {
    if (result) return ::testing::AssertionFailure() << "it was accepted";
    if (result.GetError().message.find(words) != std::string::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "the message is: " << result.GetError().message;
}

inline std::string Replaced(std::string text, const std::string& from, const std::string& to) {
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// A bad change to a sample, and what the refusal must say.
struct Damage {
    std::string from;
    std::string to;
    std::string message;
};

/// The path at tolerance 0; empty if there is none.
inline Path ShortestPath(const Database& database, Vec3f from, Vec3f to) {
    AStarQuery<> search;
    search.BindToDatabase(&database);
    search.SetTolerance(0);
    search.Initialize(from, to);
    search.PerformQueryBlocking();
    return search.GetPath();
}

}  // namespace wend::test
