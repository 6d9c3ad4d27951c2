import Translation

extension ScreenAction {
    static let layout = [
        ScreenAction(
            name: "pin-column", title: tr("_Pin or Unpin"),
            perform: onColumn { $0.browser.layout.togglePin($1) }),
        ScreenAction(
            name: "hide-column", title: tr("_Hide"),
            perform: onColumn { $0.browser.layout.hide($1) }),
        ScreenAction(name: "show-columns", title: tr("_Show All")) {
            $0.browser.layout.show($0.browser.layout.hidden)
        },
        ScreenAction(
            name: "show-left", title: tr("Show Further _Left"), key: "<Control><Shift>Page_Up",
            perform: onColumn { $0.browser.layout.move($1, by: -1) }),
        ScreenAction(
            name: "show-right", title: tr("Show Further _Right"), key: "<Control><Shift>Page_Down",
            perform: onColumn { $0.browser.layout.move($1, by: 1) }),
        ScreenAction(
            name: "narrower", title: tr("_Narrower"), key: "<Control>bracketleft",
            perform: onColumn { $0.browser.layout.resize($1, by: -1) }),
        ScreenAction(
            name: "wider", title: tr("_Wider"), key: "<Control>bracketright",
            perform: onColumn { $0.browser.layout.resize($1, by: 1) }),
    ]

    /// `perform` gets the number of the cursor's column.
    static func onColumn(_ perform: @escaping (DocumentScreen, Int) -> Void) -> (DocumentScreen) ->
        Void
    {
        { screen in screen.browser.cursorColumn.map { perform(screen, $0) } }
    }
}
