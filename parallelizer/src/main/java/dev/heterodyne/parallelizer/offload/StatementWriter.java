package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.Goto;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Label;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmt.While;
import dev.heterodyne.parallelizer.loop.Stmts;
import java.util.List;
import java.util.function.Consumer;

/** Writes statements as C. Their variables are declared elsewhere. */
final class StatementWriter {
    private final Lines out;
    private final CodeText code;
    private final Consumer<Stmt> before;

    /** @param before is told of each statement first, and has to write the opaque ones */
    StatementWriter(Lines out, CodeText code, Consumer<Stmt> before) {
        this.out = out;
        this.code = code;
        this.before = before;
    }

    void write(List<Stmt> block) {
        for (Stmt statement : block) {
            before.accept(statement);
            switch (statement) {
                case Assign assign -> assign(assign);
                case If choice -> choice(choice);
                case Loop loop -> nested(header(loop, ""), loop.body());
                case While loop -> nested("while (" + code.of(loop.condition()) + ")", loop.body());
                case Goto jump -> out.add("goto hd_" + jump.label() + ";");
                case Label label -> out.add("hd_" + label.name() + ":;");
                case Opaque _ -> {}
            }
        }
    }

    private void nested(String head, List<Stmt> body) {
        out.open(head);
        write(body);
        out.close();
    }

    private void assign(Assign assign) {
        String target = code.of(assign.target());
        if (assign.value() instanceof Binary update && update.left().equals(assign.target()) && code.isInfix(update)) {
            out.add(target + " " + update.operator().symbol() + "= " + code.of(update.right()) + ";");
        } else {
            out.add(target + " = " + code.of(assign.value()) + ";");
        }
    }

    private void choice(If choice) {
        if (Exprs.isConstant(choice.condition(), 1) && !Stmts.hasJumps(choice.otherwise())) {
            write(choice.then());
        } else if (choice.then().isEmpty()) {
            nested("if (" + code.of(Exprs.not(choice.condition())) + ")", choice.otherwise());
        } else {
            out.open("if (" + code.of(choice.condition()) + ")");
            write(choice.then());
            if (!choice.otherwise().isEmpty()) {
                out.reopen("else");
                write(choice.otherwise());
            }
            out.close();
        }
    }

    /** @param declaration the index's type and a space, if the header is to declare it */
    String header(Loop loop, String declaration) {
        Ref index = Ref.of(loop.index());
        String name = code.of(index);
        String step = Exprs.isConstant(loop.step(), 1)
                ? "++"
                : Exprs.isConstant(loop.step(), -1) ? "--" : " += " + code.of(loop.step());
        return "for (" + declaration + name + " = " + code.of(loop.first()) + "; "
                + code.of(Exprs.isWithin(loop, index)) + "; " + name + step + ")";
    }
}
