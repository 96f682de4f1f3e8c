package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.compiler.lower.Ranges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the form of each varying value. A pass forward prices each form with the cheapest way to its operands, and a
 * pass backward takes the one that is cheapest together with the conversions that its users then need.
 */
final class Packing {
    private static final float IMPOSSIBLE = 1e30f;

    final PackingRules rules;
    private final Shapes shapes;

    /** A word must not hold work-items of both clusters. */
    private final List<Form> forms = new ArrayList<>();

    private final Map<Instr, Integer> users = new HashMap<>();
    private final Map<Instr, Map<Form, Float>> prices = new HashMap<>();
    private final Map<Instr, Form> chosen = new HashMap<>();
    private final Map<Instr, Set<Form>> wanted = new HashMap<>();

    /** @param results the values that leave the loop */
    Packing(List<Instr> all, Set<Instr> results, Shapes shapes, Ranges ranges, int width) {
        this.shapes = shapes;
        rules = new PackingRules(all, results, shapes, ranges);
        for (Form form : Form.values()) {
            if (2 * form.lanes() <= width) {
                forms.add(form);
            }
        }
        for (Instr instr : all) {
            for (Instr arg : instr.args()) {
                users.merge(arg, 1, Integer::sum);
            }
        }
        all.stream().filter(shapes::isVarying).forEach(this::price);
        // What goes round a loop learns its phi's form from the first pass.
        for (int pass = 0; pass < 2; pass++) {
            wanted.clear();
            results.forEach(result -> want(result, Form.WORDS));
            for (Instr phi : all) {
                if (phi.op() == Op.PHI) {
                    Arrays.stream(phi.args())
                            .forEach(arg -> wanted.computeIfAbsent(arg, _ -> EnumSet.noneOf(Form.class)));
                    if (pass > 0) {
                        Arrays.stream(phi.args()).forEach(arg -> want(arg, formOf(phi)));
                    }
                }
            }
            all.reversed().forEach(this::choose);
        }
    }

    Form formOf(Instr instr) {
        return chosen.getOrDefault(instr, Form.WORDS);
    }

    /** False for a value that has become part of its users' packed operations. */
    boolean isNeeded(Instr instr) {
        return instr.type() == Type.VOID || !shapes.isVarying(instr) || wanted.containsKey(instr);
    }

    private void want(Instr value, Form form) {
        wanted.computeIfAbsent(value, _ -> EnumSet.noneOf(Form.class)).add(form);
    }

    private @Nullable List<Instr> operandsOf(Instr instr, Form form) {
        if (form == Form.WORDS) {
            return List.of(instr.args());
        }
        PackingRules.Rule rule = rules.ruleFor(instr, form);
        return rule == null ? null : rule.operands();
    }

    private void price(Instr instr) {
        Map<Form, Float> own = new EnumMap<>(Form.class);
        for (Form form : forms) {
            List<Instr> operands = operandsOf(instr, form);
            if (operands != null) {
                float price = instr.op() == Op.PHI ? 0 : form.cost();
                for (Instr operand : operands) {
                    price += priceIn(operand, form) / users.getOrDefault(operand, 1);
                }
                own.put(form, price);
            }
        }
        prices.put(instr, own);
    }

    private float priceIn(Instr value, Form form) {
        Map<Form, Float> own = prices.get(value);
        if (own == null) {
            return shapes.isUniform(value) || shapes.isVarying(value) ? 0 : Form.WORDS.costTo(form);
        }
        float least = IMPOSSIBLE;
        for (Map.Entry<Form, Float> entry : own.entrySet()) {
            least = Math.min(least, entry.getValue() + entry.getKey().costTo(form));
        }
        return least;
    }

    private void choose(Instr instr) {
        if (!isNeeded(instr)) {
            return;
        }
        Form form = instr.op() == Op.STORE ? storedForm(instr) : cheapest(instr);
        chosen.put(instr, form);
        List<Instr> operands = instr.op() == Op.STORE ? List.of(instr.arg(1)) : operandsOf(instr, form);
        Objects.requireNonNull(operands).forEach(operand -> want(operand, form));
        if (instr.op() == Op.STORE) {
            want(instr.arg(0), Form.WORDS);
        }
    }

    private Form storedForm(Instr store) {
        for (Form form : forms) {
            if (shapes.isContiguous(store)
                    && form.bits == Byte.SIZE * store.cell().bytes()) {
                return form;
            }
        }
        return Form.WORDS;
    }

    private Form cheapest(Instr instr) {
        Form best = Form.WORDS;
        float least = IMPOSSIBLE;
        for (Map.Entry<Form, Float> entry : prices.getOrDefault(instr, Map.of()).entrySet()) {
            float total = entry.getValue();
            for (Form use : wanted.getOrDefault(instr, Set.of())) {
                total += entry.getKey().costTo(use);
            }
            if (total < least) {
                best = entry.getKey();
                least = total;
            }
        }
        return best;
    }
}
