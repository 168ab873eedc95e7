"""Has python-chess drive `stolb --engine`, and prints what it got. It checks every move itself."""
import logging
import sys

import chess
import chess.engine


def play_on_a_clock(engine):
    board = chess.Board()
    limit = chess.engine.Limit(white_clock=0.5, black_clock=0.5, white_inc=0.01, black_inc=0.01)
    # The two programs would disagree on what a pawn turns into.
    while board.ply() < 30 and not board.is_game_over() and not board.promoted:
        board.push(engine.play(board, limit, ponder=board.ply() % 3 == 0).move)
    print("plies", board.ply())


def ask_for_three_lines(engine):
    board = chess.Board("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1")
    lines = engine.analyse(board, chess.engine.Limit(depth=5), multipv=3)
    print("lines", len({line["pv"][0] for line in lines}), board.san(lines[0]["pv"][0]), lines[0]["score"].white())


def stop_an_endless_analysis(engine):
    with engine.analysis(chess.Board(), root_moves=[chess.Move.from_uci("h2h3")]) as analysis:
        depth = next(info["depth"] for info in analysis if info.get("depth", 0) >= 6)
        analysis.stop()
        print("stopped", depth, analysis.wait().move)


logging.basicConfig(level=logging.WARNING)
with chess.engine.SimpleEngine.popen_uci(["stolb", "--engine"], timeout=600) as stolb:
    stolb.configure({"Notation": "chess", "Threads": 2, "Hash": 16})
    globals()[sys.argv[1]](stolb)
