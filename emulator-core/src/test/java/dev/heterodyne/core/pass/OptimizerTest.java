package dev.heterodyne.core.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.text.IrParser;
import dev.heterodyne.core.ir.text.IrPrinter;
import dev.heterodyne.core.ir.text.Verifier;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** That the passes find what they should. That they keep results is shown on random kernels. */
class OptimizerTest {
    /** A function of an i32 %0, an i32 %1, an i64 %2 and an i1 %3, with semicolons for line ends. */
    private static Function function(String result, String body) {
        String text = "function @f " + result + ", %0 i32, %1 i32, %2 i64, %3 i1 {\n" + body.replace(';', '\n') + "\n}";
        return IrParser.parse(text).functions().getFirst();
    }

    private static void assertBecomes(Consumer<Function> pass, String result, String before, String after) {
        Function function = function(result, before);
        pass.accept(function);
        Verifier.verify(function);
        assertThat(IrPrinter.print(function)).isEqualTo(IrPrinter.print(function(result, after)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            i32 | %a = add i32 2:i32 %0; %r = sub i32 %a 5:i32 | %r = add i32 %0 -3:i32
            i32 | %a = mul i32 %0 %1; %b = mul i32 %1 %0; %r = mul i32 %a %b | %a = mul i32 %0 %1; %r = mul i32 %a %a
            i32 | %a = mul i32 %0 8:i32; %r = or i32 %a 3:i32 | %a = shl i32 %0 3:i32; %r = add i32 %a 3:i32
            i32 | %a = div_u i32 %0 4:i32; %r = rem_u i32 %a 16:i32 | %a = shr_u i32 %0 2:i32; %r = and i32 %a 15:i32
            i32 | %a = shl i32 %0 5:i32; %b = shr_u i32 %0 27:i32; %r = or i32 %b %a | %r = rotl i32 %0 5:i32
            i32 | %a = zext i64 %0; %b = add i64 %a %2; %r = narrow i32 %b | %n = narrow i32 %2; %r = add i32 %0 %n
            i64 | %a = zext i64 %0; %b = shl i64 %a 32:i32; %r = shr_s i64 %b 32:i32 | %r = sext i64 %0
            i64 | %a = shl i64 %2 32:i32; %r = shr_s i64 %a 30:i32 | %n = narrow i32 %2; %e = sext i64 %n; %r = shl i64 %e 2:i32
            i64 | %a = shl i64 %2 32:i32; %b = add i64 %a 0x100000000:i64; %r = shr_s i64 %b 32:i32 | %n = narrow i32 %2; %s = add i32 %n 1:i32; %r = sext i64 %s
            i64 | %a = mul i64 %2 0x300000000:i64; %r = shr_s i64 %a 32:i32 | %n = narrow i32 %2; %s = mul i32 %n 3:i32; %r = sext i64 %s
            i64 | %r = and i64 %2 0xffffffff:i64 | %n = narrow i32 %2; %r = zext i64 %n
            i1  | %a = zext i64 %0; %b = zext i64 %1; %r = lt_s i1 %a %b | %r = lt_u i1 %0 %1
            i1  | %a = sext i64 %0; %r = eq i1 -4:i64 %a | %r = eq i1 %0 -4:i32
            i1  | %c = lt_s i1 %0 %1; %a = select i32 %c 1:i32 0:i32; %r = eq i1 %a 0:i32 | %r = le_s i1 %1 %0
            i32 | %c = lt_u i1 %0 %1; %r = select i32 %c %1 %0 | %r = max_u i32 %0 %1
            i32 | %a = bitcast f32 %0; %b = bitcast i32 %a; %r = clz i32 %b | %r = clz i32 %0
            """)
    void expressions(String type, String before, String after) {
        assertBecomes(Optimizer::run, type, "b0:;" + before + "; return %r", "b0:;" + after + "; return %r");
    }

    @Test
    void constantBranchesAndEmptyBlocksGo() {
        assertBecomes(Optimizer::run, "i32", """
                b0:; %c = eq i1 %0 %0; branch %c b1 dead
                dead:; trap
                b1:; %n = xor i1 %3 1:i1; branch %n b2 b3
                b2:; jump b4
                b3:; jump b4
                b4:; %p = phi i32 b2 %0 b3 %1; return %p
                """, "b0:; %s = select i32 %3 %1 %0; return %s");
    }

    @Test
    void phisThatOnlyFeedThemselvesGo() {
        assertBecomes(Optimizer::run, "i32", """
                b0:; jump b1
                b1:; %same = phi i32 b0 %0 b1 %same; %dead = phi i32 b0 %1 b1 %next
                %next = add i32 %dead 1:i32; branch %3 b1 b2
                b2:; return %same
                """, "b0:; jump b1; b1:; branch %3 b1 b2; b2:; return %0");
    }

    @Test
    void floatsInIntegerRegistersLoseTheirCasts() {
        assertBecomes(Optimizer::run, "void", """
                slot i32
                b0:; jump b1
                b1:; %bits = load i32 global i32 %2; %chosen = select i32 %3 %bits 0x3f800000:i32
                %x = bitcast f32 %chosen; %old = get i32 0; %sum = bitcast f32 %old
                %new = fadd f32 %sum %x; %newBits = bitcast i32 %new; set 0 %newBits; branch %3 b1 b2
                b2:; %result = get i32 0; store global i32 %2 %result; return
                """, """
                b0:; jump b1
                b1:; %sum = phi f32 b0 0:f32 b1 %new; %loaded = load f32 global f32 %2
                %x = select f32 %3 %loaded 1:f32; %new = fadd f32 %sum %x; branch %3 b1 b2
                b2:; store global f32 %2 %new; return
                """);
    }

    @Test
    void wordsAtFixedOffsetsLeaveMemory() {
        assertBecomes(Optimizer::run, "i32", """
                private @v size 8 align 4
                b0:; %a = address_of i32 @v; %b = add i32 %a 4:i32
                store private i32 %a %0; store private i32 %b %1; %r = load i32 private i32 %a; return %r
                """, "b0:; return %0");
    }

    @ParameterizedTest
    @CsvSource({"store global i32 %2 %a", "store private i64 %a %2", "%b = add i32 %a 8:i32; store private i32 %b %1"})
    void aVariableStaysIfItEscapesOverlapsOrIsOverrun(String use) {
        String body = "private @v size 8 align 4; b0:; %a = address_of i32 @v;" + use
                + "; %r = load i32 private i32 %a; return %r";
        assertBecomes(Optimizer::run, "i32", body, body);
    }

    @Test
    void invariantsMoveToANewPreheaderButLoadsStay() {
        assertBecomes(HoistInvariants::run, "void", """
                b0:; branch %3 b1 b2
                b1:; %q = div_s i32 %0 %1; %v = load i32 global i32 %2; %c = lt_s i1 %v %q; branch %c b1 b2
                b2:; return
                """, """
                b0:; branch %3 before b2
                before:; %q = div_s i32 %0 %1; jump b1
                b1:; %v = load i32 global i32 %2; %c = lt_s i1 %v %q; branch %c b1 b2
                b2:; return
                """);
    }

    @Test
    void anInlinedFunctionStartsWithClearSlotsEachTime() {
        Program program = IrParser.parse("""
                function @f i32 {; b0:; jump b1; b1:; %r = call i32 @g; %c = eq i1 %r 2:i32; branch %c b1 b2; b2:; return %r; }
                function @g i32 {; slot i32; b0:; %a = get i32 0; %b = add i32 %a 1:i32; set 0 %b; return %b; }
                """.replace(';', '\n'));
        Function caller = program.functions().getFirst();
        Inliner.run(caller, callee -> true);
        Optimizer.run(caller);
        assertThat(IrPrinter.print(caller)).isEqualTo("function @f i32 {\nb0:\n  return 1:i32\n}\n");
    }

    /** A chain of diamonds, each with an early exit, is deep in every sense that a pass might recurse on. */
    @Test
    void aLongFunctionNeedsNoDeepStack() throws Exception {
        Function function = Function.function("f", Type.I32, List.of(Type.I32));
        Builder ir = new Builder(function, function.newBlock());
        int slot = function.newSlot(Type.I32);
        ir.set(slot, function.params().getFirst());
        Block exit = function.newBlock();
        for (int i = 0; i < 5000; i++) {
            Block arm = function.newBlock();
            Block join = function.newBlock();
            ir.branch(ir.op(Op.LT_S, ir.get(slot), ir.i32(i)), arm, join);
            ir.moveTo(arm);
            ir.set(slot, ir.op(Op.MUL, ir.get(slot), ir.i32(3)));
            ir.branch(ir.op(Op.EQ, ir.get(slot), ir.i32(i)), exit, join);
            ir.moveTo(join);
        }
        ir.jump(exit);
        ir.moveTo(exit);
        ir.ret(ir.get(slot));
        FutureTask<Function> task = new FutureTask<>(() -> {
            Function copy = Cloner.copy(function);
            Optimizer.run(copy);
            MakeReducible.run(copy);
            HoistInvariants.run(copy);
            Verifier.verify(copy);
            return copy;
        });
        new Thread(null, task, "small stack", 256 << 10).start();
        assertThat(task.get().blocks()).hasSizeGreaterThan(10_000);
    }
}
