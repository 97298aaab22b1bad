#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace wend {

/// The 64-bit hash by which tag names are matched (FNV-1a). Usable as a `case` label.
constexpr std::uint64_t HashTagName(std::string_view name) {
    std::uint64_t hash = 0xCBF29CE484222325ULL;
    for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3ULL;
    return hash;
}

/// A tag name, hashed by the compiler when it is a literal.
struct TagName {
    /// From a literal.
    consteval TagName(const char* literal) : hash(HashTagName(literal)) {}
    /// From a name that is known only at run time.
    explicit constexpr TagName(std::string_view name) : hash(HashTagName(name)) {}

    std::uint64_t hash;  ///< HashTagName() of the name.
};

/// What a piece of ground or a link is. Tags are values: two are the same if all their parts are.
class NavTag {
public:
    /// The integers that a tag carries for the game.
    using UserValues = std::array<std::int32_t, 4>;

    /// Untagged ground, named `ground`.
    NavTag() : NavTag("ground") {}
    /// A tag with this name.
    NavTag(const char* name) : NavTag(std::string(name)) {}
    /// A tag with this name.
    NavTag(std::string_view name) : NavTag(std::string(name)) {}
    /// A tag with this name and these other parts.
    NavTag(std::string name, std::string label = {}, std::uint32_t smartObjectId = 0,
           UserValues userValues = {})
        : nameHash_(HashTagName(name)),
          smartObjectId_(smartObjectId),
          userValues_(userValues),
          name_(std::move(name)),
          label_(std::move(label)) {}

    /// True if the tag has this name: `tag.Is("street")`. One integer comparison.
    [[nodiscard]] bool Is(TagName name) const { return nameHash_ == name.hash; }
    /// HashTagName() of the name, to `switch` on.
    [[nodiscard]] std::uint64_t GetNameHash() const { return nameHash_; }
    /// What kind of ground it is, such as a material's name.
    [[nodiscard]] const std::string& GetName() const { return name_; }
    /// What a bot has to do on entering, such as "door". Empty for a plain floor material.
    [[nodiscard]] const std::string& GetLabel() const { return label_; }
    /// The game object that it belongs to, or 0.
    [[nodiscard]] std::uint32_t GetSmartObjectId() const { return smartObjectId_; }
    /// The game's own integers.
    [[nodiscard]] const UserValues& GetUserValues() const { return userValues_; }

    /// True if all parts are equal.
    friend bool operator==(const NavTag&, const NavTag&) = default;

private:
    std::uint64_t nameHash_;
    std::uint32_t smartObjectId_;
    UserValues userValues_;
    std::string name_;
    std::string label_;
};

namespace detail {

/// Hashes every part of a tag, for unordered containers.
struct NavTagHash {
    std::size_t operator()(const NavTag& tag) const {
        std::uint64_t hash = tag.GetNameHash() * 31 + HashTagName(tag.GetLabel());
        hash = hash * 0x100000001B3ULL + tag.GetSmartObjectId();
        for (const std::int32_t value : tag.GetUserValues()) {
            hash = hash * 0x100000001B3ULL + static_cast<std::uint32_t>(value);
        }
        return static_cast<std::size_t>(hash);
    }
};

}  // namespace detail
}  // namespace wend
