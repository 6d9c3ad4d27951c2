import FoundationEssentials
import Testing

@testable import RowKit

@MainActor
struct LinkPolicyTests {
    @Test(arguments: [
        ("https://example.org/a", true), ("HTTPS://Docs.Example.ORG:8443", true),
        ("https://example.org./", true),
        ("https://badexample.org", false), ("https://example.org.example.net", false),
        ("https://example.org@example.net", false),
        ("https://example.net/example.org", false), ("https://example.net%2F.example.org", false),
        ("http://example.org", false),
        ("mailto:a@example.org", false), ("example.org", false),
    ])
    func aHostAllowsItselfAndItsSubdomainsOnly(link: String, isAllowed: Bool) throws {
        let policy = AllowedLinks(schemes: ["https", "mailto"], hosts: ["Example.org"])
        #expect(policy.isAllowed(try #require(URL(string: link))) == isAllowed)
    }

    @Test func withNoPolicyEveryLinkOpensAndAPolicyCanBeSwapped() throws {
        let opener = LinkOpener()
        let links = ["file:///tmp/a", "mailto:a@example.org"].compactMap { URL(string: $0) }
        var opened: [String?] = []
        opener.launch = { opened.append($0.scheme) }
        links.forEach(opener.open)
        opener.policy = AllowedLinks(schemes: ["mailto"])
        links.forEach(opener.open)
        #expect(opened == ["file", "mailto", "mailto"])
    }
}
