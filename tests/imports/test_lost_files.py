def test_a_library_whose_file_is_gone_is_left_out_until_it_is_imported_again(legions, tmp_path_factory):
    page = tmp_path_factory.mktemp("pages") / "house.md"
    page.write_text("# Mud\n\nMoves are halved.\n\n# Fog\n\nRanges are halved.\n")
    before = set((legions.data / "libraries").iterdir())
    legions(f"/library import {page}")
    [file] = set((legions.data / "libraries").iterdir()) - before
    file.unlink()
    legions.restart()
    assert legions("/status", "/rule void shields").title == "Void Shields (X)"
    assert legions(f"/library import {page}", "/rule mud").title == "Mud"
