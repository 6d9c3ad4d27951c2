import FileSupport
import Testing

struct ServerAddressTests {
    @Test(
        arguments: [
            ("postgresql://ann:s%40t@host:5432/shop", "postgresql://ann@host:5432/shop", "s@t"),
            ("postgresql://ann:a@b@host/shop", "postgresql://ann@host/shop", "a@b"),
            ("postgresql://ann:a/b@host/shop", "postgresql://ann@host/shop", "a/b"),
            ("postgresql://ann:a?b@host/shop", "postgresql://ann@host/shop", "a?b"),
            ("postgresql://ann:a@b/c@host/shop", "postgresql://ann@host/shop", "a@b/c"),
            (
                "postgresql:///shop?host=/run&password=x&user=ann",
                "postgresql:///shop?host=/run&user=ann", "x"
            ),
            ("postgresql://host:5432/a@b", "postgresql://host:5432/a@b", nil),
            ("jdbc:postgresql://host/shop?password=x", "postgresql://host/shop", "x"),
            ("TRINO://ann@[::1]:8080/c/s", "trino://ann@[::1]:8080/c/s", nil),
        ] as [(String, String, String?)])
    func aPasswordIsNoPartOfTheText(typed: String, shown: String, password: String?) {
        let location = FileLocation(typed).hidingSecrets
        #expect(location.description == shown && location.address?.password == password)
        #expect(FileLocation(percentEncoded: StateFile.path(of: location)).description == shown)
    }

    @Test(arguments: [
        ("host=db user=ann password=x", true), ("password = 'a b' dbname = shop", true),
        ("Host=db;Password=x", true), ("password=list.csv", false), ("a=1 b=2.csv", false),
        ("FROM t WHERE user='ann' AND password='x'", false),
    ])
    func aLoginInKeywordsIsToldFromPathsAndQueries(typed: String, isLogin: Bool) {
        #expect(FileLocation(typed).isLoginInKeywords == isLogin)
    }

    @Test(arguments: ["a:b.csv", "./x://y", "file:///a.csv"]) func aPathIsNoAddress(path: String) {
        #expect(FileLocation(path).address == nil)
    }
}
