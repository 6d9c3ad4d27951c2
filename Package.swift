// swift-tools-version: 6.2
import PackageDescription

/// A target in one of the folders of `Sources`. The architecture page has a map of them.
func module(_ name: String, in folder: String, _ dependencies: [Target.Dependency] = []) -> Target {
    .target(name: name, dependencies: dependencies, path: "Sources/\(folder)/\(name)")
}

func program(_ name: String, in folder: String, _ dependencies: [Target.Dependency]) -> Target {
    .executableTarget(name: name, dependencies: dependencies, path: "Sources/\(folder)/\(name)")
}

/// The headers of a C library, with its name for pkg-config and the Debian package that has it.
func library(_ name: String, _ pkgConfig: String? = nil, apt package: String? = nil) -> Target {
    .systemLibrary(
        name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig,
        providers: package.map { [.apt([$0])] })
}

let system: [Target] = [
    library("CExempi", "exempi-2.0", apt: "libexempi-dev"),
    library("CExif", "libexif", apt: "libexif-dev"),
    library("CExpat", "expat", apt: "libexpat1-dev"),
    library("CGLib", "glib-2.0", apt: "libglib2.0-dev"),
    library("CGtk", "gtk+-3.0", apt: "libgtk-3-dev"),
    library("CICU", "icu-i18n", apt: "libicu-dev"),
    library("CIntl"),
    library("CISAL", "libisal", apt: "libisal-dev"),
    library("CLibXML", "libxml-2.0", apt: "libxml2-dev"),
    library("CLinuxFiles"),
    library("CMarkdown", "md4c", apt: "libmd4c-dev"),
    library("CPCRE2", "libpcre2-8", apt: "libpcre2-dev"),
    library("CSecret", "libsecret-1", apt: "libsecret-1-dev"),
    library("CSnappy", "snappy", apt: "libsnappy-dev"),
    library("CSourceView", "gtksourceview-4", apt: "libgtksourceview-4-dev"),
    library("CSQLite", "sqlite3", apt: "libsqlite3-dev"),
    library("CUchardet", "uchardet", apt: "libuchardet-dev"),
    library("CXlsxWriter", "xlsxwriter", apt: "libxlsxwriter-dev"),
    library("CZip", "libzip", apt: "libzip-dev"),
    library("CZlib", "zlib", apt: "zlib1g-dev"),
    module("CArchive", in: "System"),
    module("CChild", in: "System"),
    module("CCollation", in: "System", ["CICU"]),
    module("CCurl", in: "System"),
    module("CDigest", in: "System", ["CGLib"]),
    module("CHTML", in: "System", ["CLibXML"]),
    module("CKeyring", in: "System", ["CSecret"]),
    module("CPostgres", in: "System"),
    module("CLocaleData", in: "System", ["CICU"]),
    module("Translation", in: "System", ["CIntl"]),
]

let kit: [Target] = [
    module("RowKit", in: "Kit", ["Translation"]),
    module("CGtkBridge", in: "Kit", ["CGtk"]),
    module("GtkToolkit", in: "Kit", ["CGtkBridge", "RowKit"]),
    module("SourceEditing", in: "Kit", ["CSourceView", "GtkToolkit"]),
    module("RowKitGtk", in: "Kit", ["CCollation", "GtkToolkit"]),
    module("RowKitTesting", in: "Kit", ["RowKitGtk"]),
    program("rowkit-demo", in: "Kit", ["RowKitGtk"]),
]

/// One layer of the core or the engine. Its module has a prefix, since names must be unique among the targets of every
/// package that uses the kit.
func layer(_ name: String, in folder: String, _ dependencies: [Target.Dependency]) -> Target {
    .target(name: "Rowan" + name, dependencies: dependencies, path: "Sources/\(folder)/\(name)")
}

let core: [Target] = [
    module("CScan", in: "Core"),
    layer("Support", in: "Core", ["CScan", "Translation"]),
    layer(
        "Files", in: "Core",
        ["CArchive", "CChild", "CISAL", "CLinuxFiles", "CUchardet", "CZlib", "RowanSupport"]),
    layer("Tables", in: "Core", ["CCollation", "CLocaleData", "RowanFiles"]),
    layer("Plans", in: "Core", ["RowanTables"]),
    layer("Edits", in: "Core", ["RowanPlans"]),
    layer("FormatKit", in: "Core", ["RowanEdits"]),
]

let engine: [Target] = [
    layer("Execution", in: "Engine", ["CPCRE2", "RowanFormatKit"]),
    layer("Export", in: "Engine", ["RowanExecution"]),
    layer("Charts", in: "Engine", ["RowanExecution"]),
    layer("Reports", in: "Engine", ["RowanCharts", "RowanExport"]),
    layer("Compare", in: "Engine", ["RowanExecution"]),
    layer("SQL", in: "Engine", ["CSnappy", "RowanExport"]),
    layer("Servers", in: "Engine", ["CKeyring", "RowanSQL"]),
    layer("Steps", in: "Engine", ["RowanSQL"]),
]

let formats: [Target] = [
    module("CombinedFormat", in: "Formats", ["RowanSteps"]),
    module("DelimitedFormat", in: "Formats", ["RowanFormatKit"]),
    module("DuckDBFormat", in: "Formats", ["RowanSQL"]),
    module("JSONFormat", in: "Formats", ["RowanFormatKit"]),
    module("ParquetFormat", in: "Formats", ["RowanSQL"]),
    module("PhotoFormat", in: "Formats", ["CExempi", "CExif", "RowanFormatKit"]),
    module("PostgresFormat", in: "Formats", ["CPostgres", "RowanServers"]),
    module("TrinoFormat", in: "Formats", ["CCurl", "RowanServers"]),
    module("SQLiteFormat", in: "Formats", ["CSQLite", "RowanFormatKit"]),
    module(
        "WorkbookFormat", in: "Formats",
        ["CDigest", "CExpat", "CHTML", "CXlsxWriter", "CZip", "RowanReports"]),
]

let app: [Target] = [
    module(
        "Documents", in: "App",
        formats.map { .target(name: $0.name) } + ["RowanCompare", "RowanSteps"]),
    module("RowanModel", in: "App", ["CMarkdown", "Documents", "RowKit", "RowanCharts"]),
    module("RowanApp", in: "App", ["RowanModel", "RowKitGtk", "SourceEditing"]),
    program("rowan", in: "App", ["CGtkBridge", "RowanApp"]),
    program("rowan-bench", in: "App", ["CSQLite", "RowanApp"]),
]

let tests: [Target] = [
    .target(
        name: "TestSupport", dependencies: ["CSQLite", "RowanPlans"], path: "Tests/TestSupport"),
    .testTarget(name: "RowKitTests", dependencies: ["RowKit", "TestSupport"]),
    .testTarget(name: "RowKitGtkTests", dependencies: ["RowKitTesting", "TestSupport"]),
    .testTarget(name: "DemoTests", dependencies: ["RowKitTesting", "rowkit-demo"]),
    .testTarget(name: "EngineTests", dependencies: ["Documents", "RowanCharts", "TestSupport"]),
    .testTarget(name: "Fuzzing", dependencies: ["Documents"]),
    .testTarget(name: "ModelTests", dependencies: ["RowanModel", "TestSupport"]),
    .testTarget(
        name: "CommandLineTests", dependencies: ["rowan", "TestSupport"], exclude: ["Scripts"]),
    .testTarget(
        name: "WindowTests",
        dependencies: ["RowanApp", "RowKitTesting", "rowan", "rowkit-demo", "TestSupport"],
        exclude: ["Scripts"]),
]

let package = Package(
    name: "Rowan",
    // The programs are no products, so that a package which uses the kit is not asked for their libraries.
    products: [
        .library(name: "RowKit", targets: ["RowKit"]),
        .library(name: "RowKitGtk", targets: ["RowKitGtk"]),
        .library(name: "RowKitTesting", targets: ["RowKitTesting"]),

    ],
    targets: system + kit + core + engine + formats + app + tests,
    swiftLanguageModes: [.v6]
)
