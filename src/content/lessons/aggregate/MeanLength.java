import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

@Description(name = "mean_length")
public class MeanLength extends AbstractGenericUDAFResolver {
  // Hive asks a resolver for the evaluator, so that it can differ by argument types.
  @Override
  public GenericUDAFEvaluator getEvaluator(TypeInfo[] types) {
    return new Evaluator();
  }

  public static class Evaluator extends GenericUDAFEvaluator {
    static class Tally extends AbstractAggregationBuffer {
      long sum;
      long count;
    }

    private transient ObjectInspector input;

    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] args) throws HiveException {
      super.init(mode, args);
      input = args[0];
      return mode == Mode.FINAL || mode == Mode.COMPLETE
          ? PrimitiveObjectInspectorFactory.javaDoubleObjectInspector
          : ObjectInspectorFactory.getStandardListObjectInspector(
              PrimitiveObjectInspectorFactory.javaLongObjectInspector);
    }

    @Override
    public AggregationBuffer getNewAggregationBuffer() {
      return new Tally();
    }

    @Override
    public void reset(AggregationBuffer buffer) {
      ((Tally) buffer).sum = ((Tally) buffer).count = 0;
    }

    @Override
    public void iterate(AggregationBuffer buffer, Object[] args) {
      if (args[0] == null) return;
      String text = ((StringObjectInspector) input).getPrimitiveJavaObject(args[0]);
      ((Tally) buffer).sum += text.codePointCount(0, text.length());
      ((Tally) buffer).count++;
    }

    @Override
    public Object terminatePartial(AggregationBuffer buffer) {
      return Arrays.asList(((Tally) buffer).sum, ((Tally) buffer).count);
    }

    @Override
    public void merge(AggregationBuffer buffer, Object partial) {
      if (partial == null) return;
      ((Tally) buffer).sum += element(partial, 0);
      ((Tally) buffer).count += element(partial, 1);
    }

    @Override
    public Object terminate(AggregationBuffer buffer) {
      Tally tally = (Tally) buffer;
      return tally.count == 0 ? null : (double) tally.sum / tally.count;
    }

    private long element(Object partial, int index) {
      ListObjectInspector list = (ListObjectInspector) input;
      return PrimitiveObjectInspectorUtils.getLong(
          list.getListElement(partial, index),
          (PrimitiveObjectInspector) list.getListElementObjectInspector());
    }
  }
}
