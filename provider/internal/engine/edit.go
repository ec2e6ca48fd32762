package engine

import "context"

// WeighEdit applies the provider's disruptionPolicy to a create or a delete that edits Live, which is another's object.
func (v *Subject) WeighEdit(ctx context.Context) error {
	if !v.isPoliced() {
		return nil
	}
	ctx = v.inquiry(ctx)
	feeds, doubt := v.feeds(ctx)
	if len(feeds) == 0 {
		return v.applyPolicy(ctx, nil, doubt, false)
	}
	edit := v.clone()
	edit.oldInputs = v.inputs // so that only what differs from Live is a change
	plan, err := edit.planOfWrite(ctx)
	if err != nil {
		return err
	}
	return v.applyPolicy(ctx, throughFeeds(feeds, plan), doubt, false)
}
