import Foundation
import TestSupport
import Testing

/// Every public name of the kit has a comment, and is on a page of its guide.
struct PublicNamesTests {
    private struct Declaration {
        let name: String
        let place: String
        let hasComment: Bool
        let isRequirement: Bool
    }

    /// Members that Swift's own protocols and result builders ask for.
    private static let standardNames: Set = [
        "==", "hash", "makeIterator", "rawValue", "description", "buildExpression", "buildBlock",
        "buildArray", "buildOptional", "buildEither",
    ]

    private let files: [(name: String, text: String)]

    init() throws {
        let kit = Program.projectFolder + "/Sources/Kit/"
        files = try FileManager.default.subpathsOfDirectory(atPath: kit).filter {
            $0.hasSuffix(".swift") || $0.hasSuffix(".md")
        }
        .map { ($0, try String(contentsOfFile: kit + $0, encoding: .utf8)) }
    }

    private var declarations: [Declaration] {
        let keywords: Set<Substring> = [
            "func", "var", "let", "class", "struct", "enum", "protocol", "typealias", "init",
            "subscript",
        ]
        return files.filter { $0.name.hasSuffix(".swift") }.flatMap { file in
            let lines = file.text.split(separator: "\n")
            var isInProtocol = false
            return lines.indices.compactMap { index -> Declaration? in
                let line = lines[index].drop { $0 == " " }
                let words = line.split { " (<:{?".contains($0) }
                if lines[index] == "}" { isInProtocol = false }
                let isRequirement = isInProtocol
                if line.hasPrefix("public protocol"), !line.hasSuffix("}") { isInProtocol = true }
                guard !line.hasPrefix("//"),
                    let keyword = words.firstIndex(where: keywords.contains),
                    case let modifiers = words[..<keyword], !modifiers.contains("override"),
                    isRequirement || modifiers.contains("public") || modifiers.contains("open")
                else { return nil }
                let isNameless = ["init", "subscript"].contains(words[keyword])
                let name =
                    line.contains("init(rawValue")
                    ? "rawValue" : String(words[keyword + (isNameless ? 0 : 1)])
                let above = lines[..<index].last {
                    !$0.drop { $0 == " " }.hasPrefix("@") || $0.contains(" var ")
                }
                return Declaration(
                    name: name, place: file.name, hasComment: above?.contains("///") == true,
                    isRequirement: isRequirement)
            }
        }
    }

    @Test func eachHasAComment() {
        let all = declarations
        // What fulfils a requirement has that requirement's comment.
        let inherited = Self.standardNames.union(
            all.filter { $0.isRequirement && $0.name != "init" }.map(\.name))
        let bare = all.filter {
            !$0.hasComment && ($0.isRequirement || !inherited.contains($0.name))
        }
        #expect(all.count > 500)
        #expect(bare.map { "\($0.name) in \($0.place)" } == [])
    }

    @Test func eachIsOnAPage() {
        // Only code counts, since prose has many of the same words.
        let code = files.filter { $0.name.hasSuffix(".md") }.flatMap { file in
            file.text.replacing("```", with: "`").replacing("``", with: "`").split(
                separator: "`", omittingEmptySubsequences: false
            )
            .enumerated().filter { !$0.offset.isMultiple(of: 2) }.map(\.element)
        }
        let known = Self.standardNames.union(["init", "subscript"]).union(
            code.flatMap { $0.split { !$0.isLetter && !$0.isNumber } }.map(String.init))
        #expect(Set(declarations.map(\.name)).subtracting(known).sorted() == [])
    }
}
