import TestSupport
import Testing

/// A recipe of each version, which every later release must run in the same way.
struct StoredRecipeTests {
    private static let versionOne = #"""
        {"recipe":1,"source":{"columns":["id=integer:point","name=text","city=text","day=date:mdy","tags=text","code=text"],"file":{"path":"a.csv"}},"steps":[
        {"count":{"cells":1},"needs":{"name":"text"},"step":"trim","with":{"columns":["name"]}},
        {"count":{"cells":1},"needs":{"name":"text"},"step":"squeeze","with":{"columns":["name"]}},
        {"count":{"cells":6},"needs":{"name":"text"},"step":"change-case","with":{"columns":["name"],"letterCase":"title"}},
        {"count":{"cells":2},"needs":{"city":"text"},"step":"fill-down","with":{"columns":["city"]}},
        {"count":{"cells":1},"needs":{"city":"text"},"step":"merge-values","with":{"column":"city"}},
        {"count":{"cells":6},"needs":{"day":"date:mdy"},"step":"rewrite","with":{"columns":["day"],"style":{"dateOrder":"ymd","hasDecimalComma":false}}},
        {"count":{"rows":1},"needs":{"id":"integer:point"},"step":"dedupe","with":{"columns":["id"],"matching":{"mode":"exact"}}},
        {"count":{"cells":1},"needs":{"code":"text"},"step":"replace","with":{"replacement":"X","search":{"column":"code","pattern":{"isRegex":false,"matchesCase":true,"text":"H"}}}},
        {"count":{"rows":1},"needs":{"city":"text"},"scope":{"rows":{"filters":[{"column":"city","test":"=","values":["Ely"]}]}},"step":"delete-rows"},
        {"count":{"cells":0},"step":"remove-empty-rows"},
        {"count":{"rows":1},"needs":{"code":"text","id":"integer:point"},"step":"correct","with":{"changes":[{"now":{"code":"ZZ12"},"row":{"id":"1"},"was":{"code":"AB12"}}]}},
        {"count":{"rows":1},"step":"append","tables":[{"path":"more.csv","read":{"spellings":{"id":"integer:point"}}}],"with":{"addsColumns":false,"aliases":[],"others":[1]}},
        {"count":{"cells":4},"needs":{"city":"text"},"step":"lookup","tables":[{"path":"towns.csv"}],"with":{"keys":[{"column":"city","equals":"town"}],"matching":{"mode":"loose"},"other":1,"skipsAmbiguous":false,"taken":["state"]}},
        {"count":{"cells":2},"needs":{"id":"integer:point"},"scope":{"rows":{"filters":[{"column":"id","test":"<","values":["3"]}]}},"step":"put","with":{"column":"kind","rules":[{"gives":"old"}]}},
        {"count":{"cells":5},"needs":{"id":"integer:point"},"step":"compute","with":{"expression":"id * 2","name":"twice"}},
        {"count":{"cells":8},"needs":{"code":"text"},"step":"split","with":{"column":"code","cut":{"places":{"after":[2]}}}},
        {"needs":{"name":"text"},"step":"rename-column","with":{"column":"name","name":"who"}},
        {"needs":{"code":"text"},"step":"delete-column","with":{"column":"code"}},
        {"count":{"rows":6},"needs":{"tags":"text"},"step":"split-rows","with":{"column":"tags","cut":{"separator":{"text":";"}}}},
        {"count":{"rows":6},"needs":{"city":"text"},"step":"join","tables":[{"path":"towns.csv"}],"with":{"keep":"ours","keys":[{"column":"city","equals":"town"}],"matching":{"mode":"similar"},"other":1}},
        {"count":{"rows":39},"needs":{"id":"integer:point","tags":"text","who":"text"},"step":"unpivot","with":{"kept":["id","who","tags"],"names":"name","values":"value"}}],
        "view":{"columns":["id","who","tags","name","value"],"shows":{"rows":{"filters":[{"column":"id","test":">=","values":["4"]}]},"pivots":[{"outline":true,"pivot":{"keys":[{"column":"who"}],"totals":[{"column":"id","function":"sum"}]}}]}},
        "queries":[{"sql":"select count(*) n from t","table":"t"}]}
        """#

    @Test func versionOneRuns() throws {
        let folder = try TemporaryFolder()
        try folder.write(
            "id,name,city,day,tags,code\n1, ann  lee ,Boston,03/25/2026,a;b,AB12\n2,bob,,04/01/2026,c,CD34\n2,bob,,04/01/2026,c,CD34\n3,cy,Bostn,04/02/2026,d,EF56\n4,di,Boston,04/03/2026,e,GH78\n5,ed,Ely,04/04/2026,f,IJ90\n",
            to: "a.csv")
        try folder.write("id,name\n6,flo\n", to: "more.csv")
        try folder.write("town,state\nBOSTON,MA\n", to: "towns.csv")
        let recipe = try folder.write(Self.versionOne, to: "r.rowan")
        let cells = [
            "city,Boston", "day,2026-04-03", "code 1,GX", "code 2,78", "state,MA", "twice,8",
            "state (2),MA",
        ]
        #expect(
            try rowan("run", recipe).output
                == (["id,who,tags,name,value"] + cells.map { "4,Di,e," + $0 } + [
                    "6,flo,,twice,12", "",
                ]).joined(separator: "\r\n"))
        #expect(
            try rowan("run", recipe, "--pivot", "1").output == "who,sum(id)\r\nDi,28\r\nflo,6\r\n")
        #expect(try rowan("run", recipe, "--query", "1").output == "n\r\n39\r\n")
    }
}
