import RowanFiles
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
        #expect(location.description == shown)
        #expect(location.address?.password == password)
        #expect(FileLocation(percentEncoded: StateFile.path(of: location)).description == shown)
    }

    @Test(arguments: [
        ("trino://host/c?ssl=true&accessToken=x7", "trino://host/c?ssl=true"),
        ("trino://host/c?SSLKeyStorePassword=x7&ssl=true", "trino://host/c?ssl=true"),
        ("trino://host/c?extraCredentials=a:x7;b:x7", "trino://host/c"),
        ("trino://host/c?ssl=true;accessToken=x7", "trino://host/c?ssl=true"),
        ("trino://host/c?ssl=true?token=x7", "trino://host/c?ssl=true"),
        ("trino://host/c;token=x7", "trino://host/c"),
        ("trino://host/c#access_token=x7", "trino://host/c"),
        ("trino://host/c?x7", "trino://host/c"),
        ("trino://u@host:1/c/s&accessToken=x7", "trino://u@host:1/c/s"),
        ("postgresql://u@host:1/d&password=x7&ssl=true", "postgresql://u@host:1/d?ssl=true"),
        ("postgresql://u@host:1&password=x7", "postgresql://u@host:1"),
        ("postgresql://host/r&d", "postgresql://host/r&d"),
        (" trino://ann:x7@host/c", "trino://ann@host/c"),
        ("sqlserver://host;password=a@x7", "sqlserver://host"),
        ("postgresql:///d?oauth_client_secret=x7&sslkey=a.key", "postgresql:///d?sslkey=a.key"),
        ("postgresql:///d?options=-c%20a%3Db&password=a&x7", "postgresql:///d?options=-c%20a%3Db"),
    ])
    func noOtherSecretIsPartOfTheText(typed: String, shown: String) {
        #expect(FileLocation(typed).hidingSecrets.description == shown)
    }

    @Test(arguments: [
        ("host=db accessToken=x", true),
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
